"""How many of 53 public bugs in Keras 3.5.0 a campaign finds from no seeds, and how soon.

    python -m benchmarks.recall [--time 25m] [--seed 1] [--out FOLDER]

A folder that already holds a campaign is only scored.
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import typer

from benchmarks.campaigns import repeated, run_campaign, stats
from benchmarks.known_bugs import Bug, known_bugs
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.triage.findings import Findings

KERAS = "3.5.0"
GUIDES = ("jax", "torch", "tensorflow")


def hunt(out: Path, bugs: Sequence[Bug], time: str, seed: int, *options: str) -> None:
    run_campaign(
        out,
        *("--keras", KERAS, "--no-seeds", "--time", time, "--seed", str(seed), *options),
        *repeated("--backend", GUIDES),
        *repeated("--target", sorted({bug.api for bug in bugs})),
    )


def score(out: Path, bugs: Sequence[Bug]) -> dict[str, tuple[float, str]]:
    """Return, for each bug found, the second at which its finding was filed and that one's id."""
    with Workers(Setup(KERAS), GUIDES) as workers:
        catalog = workers.registry.catalog
    filed = stats(out)["new"]
    reports = [each for each in Findings(out, read_only=True).ranked() if each.id in filed]
    showing = {
        bug.id: [(filed[each.id], each.id) for each in reports if bug.is_shown_by(each, catalog)]
        for bug in bugs
    }
    return {name: min(findings) for name, findings in showing.items() if findings}


def main(time: str = "25m", seed: int = 1, out: Path | None = None) -> None:
    out, bugs = out or Path(tempfile.mkdtemp(prefix="kerasfuzz-recall-"), "out"), known_bugs()
    print(f"The campaign is in {out}.\n", flush=True)
    hunt(out, bugs, time, seed)
    found = score(out, bugs)
    for name, (second, finding) in sorted(found.items(), key=lambda item: item[1]):
        print(f"found   {second:5.0f} s  {name:40} {finding}")
    for name in (bug.id for bug in bugs if bug.id not in found):
        print(f"missed           {name}")
    print(f"\n{len(found)} of {len(bugs)} ({len(found) / len(bugs):.0%})")


if __name__ == "__main__":
    typer.run(main)
