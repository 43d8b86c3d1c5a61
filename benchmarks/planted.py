"""How soon `diff` finds one-line faults in a copy of Keras, and whether it passes harmless edits.

    python -m benchmarks.planted [--seed 1] [--only TEXT]

Each comparison is on torch, with every core. The clock runs from the start of the command.
"""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
import yaml

from benchmarks.campaigns import KERASFUZZ
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.protocol import Setup

_EDITS = Path(__file__).with_name("planted_edits.yaml")


@contextmanager
def comparing(edit: dict[str, str], seed: int, budget: str) -> Iterator[subprocess.Popen[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        base = keras_folder(Setup())
        file = Path(shutil.copytree(base, Path(scratch, "keras")), "src", edit["file"])
        if (text := file.read_text()).count(edit["old"]) != 1:
            raise SystemExit(f"{edit['name']}: its text does not stand once in {edit['file']}")
        file.write_text(text.replace(edit["old"], edit["new"]))
        command = [*KERASFUZZ, "diff", "--base", str(base), "--head", scratch, "--backend", "torch"]
        command += ["--time", budget, "--seed", str(seed), "--out", f"{scratch}/out"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            yield process
            process.terminate()
            process.communicate()


def report_on_a_fault(edit: dict[str, str], seed: int) -> None:
    with comparing(edit, seed, "60s") as process:
        started = time.monotonic()
        found = next((line for line in process.stdout or () if line.startswith("found")), "missed")
        print(f"{time.monotonic() - started:3.0f} s  {edit['name']}: {found.strip()}", flush=True)


def report_on_a_refactoring(edit: dict[str, str], seed: int) -> None:
    with comparing(edit, seed, "30s") as process:
        lines = [line.strip() for line in process.stdout or ()]
        process.wait()
    told = " ".join(x for x in lines if x.startswith(("found", "Compared", "Reached")))
    print(f"exit {process.returncode} {edit['name']}: {told}", flush=True)


def main(seed: int = 1, only: str = "") -> None:
    edits = yaml.safe_load(_EDITS.read_text())
    for kind, report in (("faults", report_on_a_fault), ("refactorings", report_on_a_refactoring)):
        for edit in (each for each in edits[kind] if only in f"{kind} {each['name']}"):
            report(edit, seed)


if __name__ == "__main__":
    typer.run(main)
