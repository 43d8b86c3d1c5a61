"""How many of Keras's past bugs a campaign finds, how soon, and how well it reports them.

python -m benchmarks.past_bugs --repo CLONE [--time 45m] [--seed 1] [--target GLOB] [--out DIR]
python -m benchmarks.past_bugs --repo CLONE --judge DIR
"""

import sys
from pathlib import Path
from subprocess import CalledProcessError
from typing import Annotated

import typer
from typer import Option

from benchmarks.campaigns import repeated, stats
from benchmarks.past_bugs.bugs import BUGS, Bug, mended_functions, read_bugs
from benchmarks.past_bugs.figures import cpu_minutes, found_bugs, tables
from benchmarks.past_bugs.running import hunt, judged, scratch_folder
from benchmarks.past_bugs.trees import Trees
from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.fuzz.executor.clone import Clone
from kerasfuzz.triage.findings import Findings


def _check_folders(out: Path | None, judge: Path | None) -> None:
    if out and judge:
        raise InputError("--judge runs no campaign, so it takes no --out")
    if out and out.exists():
        raise InputError(f"--out {out}: it exists; name a new folder, or use --judge")
    if judge and not (judge / "stats.json").exists():
        raise InputError(f"--judge {judge}: no campaign has left its stats.json there")


def _scored(trees: Trees, bugs: list[Bug], out: Path) -> str:
    judgement, figures = judged(trees, bugs, out), stats(out)
    mended = {bug: mended_functions(trees.clone, bug) for bug in bugs if judgement.shown[bug]}
    found = found_bugs(judgement, Findings(out, read_only=True), figures, mended)
    return tables(judgement, found, cpu_minutes(figures))


def main(
    repo: Annotated[Path, Option(resolve_path=True, help="A clone of Keras, which is only read.")],
    time: str = "45m",
    seed: int = 1,
    target: Annotated[list[str] | None, Option(metavar="GLOB", help="Default: all.")] = None,
    out: Annotated[
        Path | None, Option(resolve_path=True, help="Keep the campaign in this new folder.")
    ] = None,
    judge: Annotated[
        Path | None, Option(resolve_path=True, help="Run none, and judge the one in this folder.")
    ] = None,
    bugs: Annotated[Path, Option(exists=True, dir_okay=False, help="The list of bugs.")] = BUGS,
) -> None:
    _check_folders(out, judge)
    listed = read_bugs(bugs)
    with scratch_folder() as scratch:
        trees, folder = Trees(Clone(repo), scratch), judge or out or scratch / "out"
        if not judge:
            print(f"Fuzzing a Keras with {len(listed)} bugs for {time}.", file=sys.stderr)
            hunt(trees, listed, folder, time, seed, *repeated("--target", target or ()))
        print("Judging the findings.", file=sys.stderr)
        print(_scored(trees, listed, folder))


if __name__ == "__main__":
    try:
        typer.run(main)
    except (InputError, ToolError, CalledProcessError) as error:
        sys.exit(f"error: {error}")
