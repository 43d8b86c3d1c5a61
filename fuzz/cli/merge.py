"""`kerasfuzz merge`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import say, warn
from kerasfuzz.fuzz.engine.output import exclusively
from kerasfuzz.fuzz.modes.merge import check_folder, merge_folders
from kerasfuzz.triage.findings import Findings


def merge(
    folders: Annotated[list[Path], Argument(metavar="FOLDER...")],
    backend: options.Backends = None,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Merge other output folders into --out, without duplicates. They are left as they are."""
    for folder in folders:
        check_folder(folder, out)
    problems = []
    # No process starts until something is replayed.
    with options.open_workers(backend, keras, imports) as workers, exclusively(out):
        for line, left_out in merge_folders(findings := Findings(out), folders, workers, warn):
            say(line)
            problems += left_out
    for message in problems:
        warn(f"{message}; left out", "error")
    say(f"Findings in {findings.folder}: {len(findings.reports)}", "bold")
    raise Exit(2 if problems else 0)
