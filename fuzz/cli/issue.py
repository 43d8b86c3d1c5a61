"""`kerasfuzz issue` and `kerasfuzz mark`: what a person does with a finding."""

from typing import Annotated

from typer import Argument, Option

from corpus.errors import InputError, did_you_mean
from corpus.files import write_whole
from fuzz.cli import options
from fuzz.cli.terminal import command, say, warn
from triage.draft import search_link
from triage.findings import Findings
from triage.report import OPEN
from triage.repro import as_pytest


def issue(
    ids: Annotated[list[str] | None, Argument(metavar="ID...")] = None,
    everything: Annotated[
        bool, Option("--all", help="Every finding that is new or regressed.")
    ] = False,
    pytest: Annotated[
        bool, Option("--pytest", help="Also write the finding as a regression test.")
    ] = False,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Write the issue draft of a finding, and print it. Nothing is ever posted."""
    findings = Findings(out)
    if bool(ids) == everything:
        raise InputError("give the ids of findings, or --all")
    reports = (
        [findings[each] for each in ids]
        if ids
        else [r for r in findings.ranked() if r.status in OPEN]
    )
    if not reports:
        say(f"No open finding in {findings.folder}.")
    for report in reports:
        folder = findings.folder / report.id
        repro, is_edited = findings.repro(report), findings.has_edited_draft(report)
        findings.redraft(report.id)
        if len(reports) == 1 and not everything:
            say((folder / "issue.md").read_text("utf-8", errors="replace"))
        say(f"Draft: {folder / 'issue.md'}{' (edited, so kept as it is)' * is_edited}", "bold")
        say(f"  Search for duplicates: {search_link(report)}")
        if pytest:
            name, test = as_pytest(report, repro)
            write_whole(folder / name, test)
            say(f"  Regression test: {folder / name}")
        if report.kind == "crash":
            warn(
                f"{report.id} is a native crash, which may belong in a private security report,"
                " not a public issue"
            )
    if len(reports) == 1:
        say(f"  Once it is filed: {command('mark', reports[0].id, 'filed', 'URL', out=out)}")


def mark(
    finding: Annotated[str, Argument(metavar="ID")],
    status: Annotated[str, Argument(metavar="filed|ignored|new")],
    detail: Annotated[
        str, Argument(metavar="[URL|REASON]", help="The issue's URL, or why it is ignored.")
    ] = "",
    out: options.Out = options.DEFAULT_OUT,
) -> None:
    """Record that a finding is filed or ignored, so that it stays quiet. `new` takes that back."""
    fields = {"filed": "url", "ignored": "reason", "new": ""}
    if status not in fields:
        hint = did_you_mean(status, fields) or f"; one of {', '.join(fields)}"
        raise InputError(f"unknown status {status!r}{hint}")
    if fields[status] and not detail.strip():
        raise InputError(f"marking a finding {status} needs the {fields[status]}, after the status")
    findings = Findings(out)
    details = {name: detail if name == fields[status] else None for name in ("url", "reason")}
    report = findings.change(findings[finding].id, status=status, **details)
    say(f"{report.id} is marked {status}.")
