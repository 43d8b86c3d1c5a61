"""`kerasfuzz report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import say, warn
from kerasfuzz.fuzz.engine.ownership import require_own
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.page import page
from kerasfuzz.triage.stats import Stats


def _stats(path: Path) -> Stats:
    try:
        return Stats.read(path) if path.exists() else Stats()
    except InputError as error:
        warn(f"{error}; the page shows only the findings")
        return Stats()


def report(
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Default: report.html in the output folder."),
    ] = None,
    out: options.Out = options.DEFAULT_OUT,
) -> None:
    """Write one self-contained HTML page of the findings, the coverage and the targets."""
    path = output or out / "report.html"
    if path.is_dir():
        raise InputError(f"{path}: is a folder")
    if not output:
        require_own(out, path.name)
    findings = Findings(options.existing(out))
    for message in findings.unreadable:
        warn(message)
    write_whole(path, page(findings, _stats(out / "stats.json")), durable=False)
    say(f"Wrote {path}", "bold")
    say(f"  Open it in a browser: {path.resolve().as_uri()}")
