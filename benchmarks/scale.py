"""What a large output folder costs: the seconds of each command on one, and on ten times as much.

    python -m benchmarks.scale FOLDER

The larger one is SYNTHETIC: it has each finding and corpus entry ten times, under other names.
`run --time 0` resumes, saves and lists, and runs no case.
"""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import typer

from benchmarks.campaigns import KERASFUZZ
from kerasfuzz.corpus.store import case_files
from kerasfuzz.fuzz.engine.progress import Progress
from kerasfuzz.fuzz.executor.catalogs import fingerprint
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.modes.run import for_search
from kerasfuzz.triage.findings import Findings

_COMMANDS = ("triage", "report", "run --backend jax --time 0")


def _multiply(out: Path, times: int) -> None:
    keras, findings = fingerprint(for_search(Setup())), Findings(out)
    progress, entries, reports = Progress.load(out, keras), [*case_files(out / "corpus")], []
    assert progress.entries, f"{out} is of another Keras"
    for copy in range(1, times):
        for entry in entries:
            duplicate = entry.with_stem(f"{(int(entry.stem, 16) + copy) % 16**16:016x}")
            shutil.copy(entry, duplicate)
            if entry in progress.entries:
                progress.entries[duplicate] = progress.entries[entry]
        for report in findings.reports.values():
            signatures = [f"{each} {copy}" for each in report.signatures]
            changes = {"id": f"{report.id}-copy{copy}", "signatures": signatures, "aliases": []}
            changes |= {"other_cases": []}
            reports.append((report.model_copy(update=changes), findings.repro(report)))
    for report, repro in reports:
        findings.add(report, repro)
    findings.save_index()
    progress.save(out, keras)


def _seconds(command: str, out: Path) -> float:
    started = time.monotonic()
    ending = subprocess.run([*KERASFUZZ, *command.split(), "--out", str(out)], capture_output=True)
    assert ending.returncode == 0 or b"nothing ran" in ending.stderr, ending.stderr
    return time.monotonic() - started


def main(folder: Path) -> None:
    print(f"| findings | corpus entries | {' | '.join(f'`{x}`' for x in _COMMANDS)} |")
    print("|---|---|---|---|---|")
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as scratch:
            _multiply(out := shutil.copytree(folder, Path(scratch, "out")), times)
            sizes = len(Findings(out).reports), len([*case_files(out / "corpus")])
            seconds = " | ".join(f"{_seconds(command, out):.1f} s" for command in _COMMANDS)
            print(f"| {sizes[0]:,} | {sizes[1]:,} | {seconds} |")


if __name__ == "__main__":
    typer.run(main)
