"""What coverage is worth: campaigns with it and with `--no-guidance`, and all else equal.

    python -m benchmarks.guidance [--time 10m] [--seeds 3] [--out FOLDER]

The campaigns are those of the recall benchmark. The two of a seed run side by side, a core each.
"""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typer

from benchmarks.campaigns import stats
from benchmarks.known_bugs import known_bugs
from benchmarks.recall import hunt, score
from kerasfuzz.triage.findings import Findings

_ARMS = {"guided": [], "blind": ["--no-guidance"]}


def main(time: str = "10m", seeds: int = 3, out: Path | None = None) -> None:
    out, bugs = out or Path(tempfile.mkdtemp(prefix="kerasfuzz-guidance-")), known_bugs()
    print("| seed | search | edges | findings | known bugs | checks |\n|---|---|---|---|---|---|")
    for seed in range(1, seeds + 1):
        folders = {arm: out / f"{arm}-{seed}" for arm in _ARMS}
        with ThreadPoolExecutor(len(_ARMS)) as threads:
            runs = [
                threads.submit(hunt, folders[arm], bugs, time, seed, "--jobs", "1", *options)
                for arm, options in _ARMS.items()
            ]
        for run, (arm, folder) in zip(runs, folders.items(), strict=True):
            run.result()
            figures, reports = stats(folder), Findings(folder, read_only=True).ranked()
            firm = sum(report.status != "flaky" for report in reports)
            row = seed, arm, figures["edges"], firm, len(score(folder, bugs)), figures["checks"]
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
