"""Runs the `kerasfuzz` command for a benchmark, and reads what it leaves."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

KERASFUZZ = [sys.executable, "-c", "from fuzz.cli.main import main; main()"]


def repeated(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def run_campaign(out: Path, *options: str) -> None:
    """An existing `out` is left as it is, so that a benchmark can be resumed or scored again."""
    if not out.exists():
        command = [*KERASFUZZ, "run", "--out", str(out), *options]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def stats(out: Path) -> dict[str, Any]:
    return dict(json.loads((out / "stats.json").read_text()))
