"""`kerasfuzz baseline`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import counted, say, warn
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.findings import Findings


def update_baseline(path: Path, findings: Findings) -> None:
    known = Baseline.read(path)
    before = {each.id for each in known.known}
    known.update(findings.ranked())
    known.write(path)
    after = {each.id for each in known.known}
    changes = f"{len(after - before)} added, {len(before - after)} fixed and taken out"
    say(f"{path} holds {counted(len(after), 'finding')}: {changes}.")


def baseline(
    file: Annotated[Path, Argument(metavar="FILE")], out: options.Out = options.DEFAULT_OUT
) -> None:
    """Add the findings and their marks to a file for `run --baseline`."""
    findings = Findings(options.existing(out))
    for message in findings.unreadable:
        warn(message)
    update_baseline(file, findings)
