"""Runs the `kerasfuzz` command or a plain harness for a benchmark, and reads what they leave."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.fuzz.executor.environment import environment
from kerasfuzz.fuzz.executor.protocol import Setup

KERASFUZZ = [sys.executable, "-m", "kerasfuzz"]


def repeated(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def run_campaign(out: Path, *options: str) -> None:
    """An existing `out` is left as it is, so that a benchmark can be resumed or scored again."""
    if not out.exists():
        command = [*KERASFUZZ, "run", "--out", str(out), *options]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def run_bare(arguments: list[str], backend: str, text: str = "") -> str:
    """Run Python on Keras as it comes, on one thread as a worker is, and return its output."""
    with tempfile.TemporaryDirectory() as scratch:
        variables = environment(Setup(), Backend(backend), Path(scratch))
        command = [sys.executable, *arguments]
        return subprocess.check_output(
            command, input=text, env=variables, text=True, stderr=subprocess.DEVNULL
        )


def stats(out: Path) -> dict[str, Any]:
    return dict(json.loads((out / "stats.json").read_text()))
