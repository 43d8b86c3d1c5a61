"""`kerasfuzz issue` and `kerasfuzz mark`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import command, say, warn
from kerasfuzz.fuzz.executor.backends import is_installed
from kerasfuzz.fuzz.modes.issue import explain, marked, write_test
from kerasfuzz.fuzz.modes.triage import last_runs
from kerasfuzz.triage.draft import search_link
from kerasfuzz.triage.filters import Filter
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import MARKED, OPEN, Report


def _named(path: Path, is_edited: bool) -> str:
    return f"{path} (edited, so kept as it is)" if is_edited else str(path)


def _say_draft(findings: Findings, report: Report, with_test: bool, in_full: bool) -> None:
    path, is_edited = findings.folder / report.id / "issue.md", findings.has_edited_draft(report)
    findings.repro(report)  # Raises if it is gone, which would leave a stale draft unremarked.
    findings.redraft(report.id)
    if in_full:
        say(path.read_text("utf-8", errors="replace"))
    say(f"Draft: {_named(path, is_edited)}", "bold")
    say(f"  Search for duplicates: {search_link(report)}")
    if with_test:
        say(f"  Regression test: {_named(*write_test(findings, report))}")
    if with_test and report.test_file:
        say(f"  In Keras it belongs in {report.test_file}")
    if report.kind == "crash":
        warn(
            f"{report.id} is a native crash, which may belong in a private security report,"
            " not a public issue"
        )


def _explained(
    findings: Findings, report: Report, keras: str | None, imports: list[str] | None
) -> Report:
    needed = [each for each in (*report.backends, *report.witnesses) if is_installed(Backend(each))]
    with options.open_workers(needed, keras, imports) as workers:
        report = explain(workers, findings, report)
    if report.unexplained:
        warn(f"{report.id} does not show alike here, so its draft says less; is --keras missing?")
    return report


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
    if bool(ids) == everything:
        raise InputError("give the ids of findings, or --all")
    findings, status = Findings(options.existing(out)), 0
    reports = [findings[each] for each in ids or ()]
    if not (reports := reports or [r for r in findings.ranked() if r.status in OPEN]):
        say(f"No open finding in {findings.folder}.")
    for message in findings.unreadable if everything else ():
        warn(message)
    for report in reports:
        try:
            if ids and report.unexplained:
                report = _explained(findings, report, keras, imports)
            _say_draft(findings, report, pytest, in_full=len(ids or ()) == 1)
        except InputError as error:
            warn(str(error), "error")
            status = 2
    if len(reports) == 1 and not status:
        say(f"  Once it is filed: {command('mark', reports[0].id, 'filed', 'URL', out=out)}")
    raise Exit(status)


def mark(
    words: Annotated[list[str], Argument(metavar="[ID] filed URL | ignored REASON | new")],
    backend: Annotated[
        list[str] | None, Option(metavar="B", help="Only findings on this backend.")
    ] = None,
    kind: options.Kinds = None,
    target: options.Targets = None,
    status: options.Statuses = None,
    new: options.Recent = False,
    out: options.Out = options.DEFAULT_OUT,
) -> None:
    """Record that a finding is filed or ignored, so that it stays quiet. `new` takes that back.

    In the place of an id, the filters of `triage` choose several.
    """
    wanted = Filter(kind or (), backend or (), target or (), status or (), () if new else None)
    name, said = ("", words) if wanted else (words[0], words[1:])
    if len(said) not in (1, 2):
        raise InputError(
            "give an id or some filters, then: filed URL, ignored REASON (in quotes) or new"
        )
    fields, findings = marked(said[0], "".join(said[1:])), Findings(options.existing(out))
    if wanted:
        by_default = MARKED if said[0] == "new" else OPEN
        ids = last_runs(findings) if new else None
        wanted = replace(wanted, statuses=status or by_default, ids=ids)
    reports = list(filter(wanted.matches, findings.ranked())) if wanted else [findings[name]]
    for report in reports:
        say(f"{findings.change(report.id, **fields).id} is marked {said[0]}.")
    if not reports:
        say("No finding matches, so none is marked.")
