"""How many real regressions `kerasfuzz diff` notices: each is one fix of Keras's history, undone.

python -m benchmarks.regressions --repo CLONE [--count 20] [--time 45s] [--seed 1] [--jobs N]
"""

import random
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.campaigns import KERASFUZZ
from benchmarks.past_bugs.bugs import read_bugs
from benchmarks.past_bugs.running import scratch_folder
from benchmarks.past_bugs.trees import Trees
from kerasfuzz.fuzz.executor.clone import Clone

_VERDICTS = {0: "missed", 1: "noticed"}


def main(
    repo: Annotated[Path, typer.Option(resolve_path=True, help="A clone of Keras.")],
    count: int = 20,
    time: str = "45s",
    seed: int = 1,
    jobs: int = 2,
) -> None:
    noticed = 0
    with scratch_folder() as scratch:
        trees = Trees(Clone(repo), scratch)
        for bug in random.Random(seed).sample(read_bugs(), count):
            with trees.having([]) as base, trees.having([bug]) as head:
                options = {"base": base, "head": head, "time": time, "seed": seed, "jobs": jobs}
                words = [f"--{name}={value}" for name, value in options.items()]
                command = [*KERASFUZZ, "diff", *words, f"--out={scratch / bug.fix}"]
                done = subprocess.run(command, capture_output=True, text=True, check=False)
            noticed += done.returncode == 1
            found = (line for line in done.stdout.splitlines() if line.startswith("found "))
            verdict = _VERDICTS.get(done.returncode, f"exit status {done.returncode}")
            print(f"| {bug.fix} | {bug.area} | {verdict} | {next(found, '')} |", flush=True)
    print(f"Noticed {noticed} of {count}.")


if __name__ == "__main__":
    typer.run(main)
