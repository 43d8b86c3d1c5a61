"""What coverage is worth: campaigns with it and with `--no-guidance`, and all else equal.

    python -m benchmarks.guidance CLONE [--time 10m] [--seeds 3] [--out FOLDER]

The campaigns are those of `benchmarks.past_bugs`. The two of a seed run side by side, a core each.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typer

from benchmarks.campaigns import stats
from benchmarks.past_bugs.bugs import read_bugs
from benchmarks.past_bugs.running import hunt, judged, scratch_folder
from benchmarks.past_bugs.trees import Trees
from kerasfuzz.fuzz.executor.clone import Clone
from kerasfuzz.triage.findings import Findings

_ARMS = {"guided": [], "blind": ["--no-guidance"]}


def _rows(trees: Trees, out: Path, time: str, seed: int) -> Iterator[tuple[object, ...]]:
    bugs, folders = read_bugs(), {arm: out / f"{arm}-{seed}" for arm in _ARMS}
    with ThreadPoolExecutor(len(_ARMS)) as threads:
        runs = [
            threads.submit(hunt, trees, bugs, folders[arm], time, seed, *options)
            for arm, options in _ARMS.items()
        ]
    for run, (arm, folder) in zip(runs, folders.items(), strict=True):
        run.result()
        figures, reports = stats(folder), Findings(folder, read_only=True).ranked()
        firm = sum(report.status != "flaky" for report in reports)
        found = sum(map(bool, judged(trees, bugs, folder).shown.values()))
        yield seed, arm, figures["edges"], firm, found, figures["checks"]


def main(clone: Path, time: str = "10m", seeds: int = 3, out: Path | None = None) -> None:
    clone, out = clone.resolve(), out and out.resolve()
    print("| seed | search | edges | findings | past bugs | checks |\n|---|---|---|---|---|---|")
    with scratch_folder() as scratch:
        trees = Trees(Clone(clone), scratch)
        for seed in range(1, seeds + 1):
            for row in _rows(trees, out or scratch, time, seed):
                print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
