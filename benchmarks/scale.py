"""What a large output folder costs: the CPU time that it adds to a run's start, and to a listing.

    python -m benchmarks.scale

The folders are SYNTHETIC: made-up cases and reports, of about the size of real ones. No case runs.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from corpus.formats import from_data, to_data
from corpus.program import Program
from corpus.store import Store
from fuzz.cli.progress import Progress
from fuzz.engine.engine import Engine
from fuzz.engine.output import exclusively
from fuzz.engine.pool import LocalPool
from fuzz.executor.backends import BUILT_IN, installed_built_ins
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers
from fuzz.modes.run import SearchOptions, plan_run
from triage.findings import Findings
from triage.report import ErrorRecord, Report, Result

# (corpus entries, findings). The empty folder gives the fixed cost.
SIZES = ((0, 0), (5_000, 200), (50_000, 2_000))
START_LIMIT, LISTING_LIMIT = 10.0, 3.0

_FRAME = '  File "keras/src/synthetic.py", line 1, in synthetic\n    return synthetic(x, axis)\n'


def _case(target: str, number: int) -> Program:
    return from_data(
        {"target": target, "init": {"synthetic": number}, "call": {"x": {"tensor": [2, 3]}}}
    )


def _report(target: str, number: int) -> Report:
    error = ErrorRecord(type="ValueError", message="synthetic " * 10, traceback=_FRAME * 8)
    case = to_data(_case(target, number))
    return Report(
        id=f"synthetic-{number}",
        title=f"[all backends] `{target}` has synthetic fault {number}",
        kind="backend-error",
        target=target,
        targets=[target],
        backends=list(BUILT_IN),
        validity="valid",
        case=case,
        original=case,
        results=dict.fromkeys(BUILT_IN, Result(error=error, stage="call")),
        signatures=[f"synthetic | {number} | {backend}" for backend in BUILT_IN],
        environment=dict.fromkeys(("python", "keras", *BUILT_IN), "0"),
    )


def fill(out: Path, targets: list[str], entries: int, findings: int) -> None:
    """Write the folder as a campaign would leave it."""
    rng, store, filed = random.Random(0), Store(out / "corpus"), Findings(out)
    out.mkdir()
    for number in range(entries):
        store.add(_case(rng.choice(targets), number))
    for number in range(findings):
        filed.add(_report(rng.choice(targets), number), "# Synthetic.\n")
    filed.save_hits()


def starting_seconds(out: Path, workers: Workers) -> float:
    before = time.process_time()
    with exclusively(out):
        plan = plan_run(workers, SearchOptions(out, 0, 0, 0, 1), workers.backends, [])
        Engine(plan, LocalPool(1), Progress(0))
    return time.process_time() - before


def listing_seconds(out: Path) -> float:
    """Return the CPU time of the whole command, Python's start included."""
    command = [Path(sys.executable).with_name("kerasfuzz"), "triage", "--out", out]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def measure(out: Path, workers: Workers) -> list[float]:
    figures = [starting_seconds(out, workers), listing_seconds(out)]
    (out / ".findings.json").unlink(missing_ok=True)
    return [*figures, listing_seconds(out)]


def main() -> int:
    print("CPU seconds, on synthetic folders\n")
    print("| corpus entries | findings | start | listing | listing, index deleted |")
    print("|---|---|---|---|---|")
    rows = []
    with (
        Workers(Setup(), installed_built_ins()[:1]) as workers,
        tempfile.TemporaryDirectory() as scratch,
    ):
        targets = workers.registry.select(())
        for entries, findings in SIZES:
            out = Path(scratch, str(entries))
            fill(out, targets, entries, findings)
            rows.append(measure(out, workers))
            print(f"| {entries:,} | {findings:,} | {' | '.join(f'{x:.2f}' for x in rows[-1])} |")
    empty, tenth, full = rows
    added, listing = full[0] - empty[0], full[1]
    print(f"\nThe full folder adds {added:.2f} s to a start (limit {START_LIMIT:g} s).")
    print(f"Listing it takes {listing:.2f} s (limit {LISTING_LIMIT:g} s).")
    growth = ", ".join(f"{large / small:.1f}" for small, large in zip(tenth, full, strict=True))
    print(f"Ten times the size multiplies the three columns by {growth}; linear is at most 10.")
    return int(added > START_LIMIT or listing > LISTING_LIMIT)


if __name__ == "__main__":
    sys.exit(main())
