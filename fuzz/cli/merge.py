"""`kerasfuzz merge`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from corpus.errors import InputError
from corpus.store import Store
from fuzz.cli import options
from fuzz.cli.cases import Skipped, Source
from fuzz.cli.terminal import say, warn
from fuzz.engine.investigation import environment
from fuzz.engine.output import exclusively
from fuzz.executor.workers import Workers
from fuzz.modes.replay import still_shows
from fuzz.oracles.trial import Trial
from triage.findings import Findings
from triage.merging import known_by_id, merge_cases, merge_finding, versions_differ, with_signatures
from triage.report import Report
from triage.signatures import signatures

_STORES = ("corpus", "pending")


def _check(folder: Path, out: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if not any((folder / name).is_dir() for name in (*_STORES, "findings")):
        raise InputError(f"{folder}: not an output folder; it has no corpus and no findings")
    if out.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder}: holds --out {out}; name only the other folders")


def _replayed(workers: Workers, owner: Findings, report: Report) -> Report:
    """Return `report`, with the signatures that its failure has here if it was seen elsewhere."""
    if not versions_differ([report.environment, environment(workers, workers.backends)]):
        return report
    try:
        case = Source(owner.folder / report.id / "case.yaml").load(workers)
    except (Skipped, InputError) as reason:
        warn(f"{report.id} is matched without a replay: {reason}")
        return report
    failures = still_shows(Trial(workers, case, workers.backends), report) or []
    return with_signatures(report, (each for failure in failures for each in signatures(failure)))


def _merge_findings(
    findings: Findings, source: Findings, workers: Workers | None
) -> tuple[int, list[str]]:
    added, problems = 0, list(source.unreadable)
    for report in sorted(source.reports.values(), key=lambda each: (each.found, each.id)):
        if workers and not known_by_id(findings, report):
            report = _replayed(workers, source, report)
        try:
            added += merge_finding(findings, source, report)
        except InputError as error:
            problems.append(f"{source.folder / report.id}: {error}")
    return added, problems


def _needs_replays(findings: Findings, sources: Iterable[Findings]) -> bool:
    incoming = [
        r for each in sources for r in each.reports.values() if not known_by_id(findings, r)
    ]
    everything = [*incoming, *findings.reports.values()]
    return bool(incoming) and versions_differ(report.environment for report in everything)


def _replay_own(workers: Workers, findings: Findings) -> None:
    for report in findings.ranked():
        if (replayed := _replayed(workers, findings, report)) != report:
            findings.change(report.id, signatures=replayed.signatures)


def _merge(findings: Findings, sources: list[Findings], workers: Workers | None) -> list[str]:
    """Merge each source in turn, and return what had to be left out."""
    stores, problems = [Store(findings.out / name) for name in _STORES], []
    for source in sources:
        results = [merge_cases(source.out / store.folder.name, store) for store in stores]
        results.append(_merge_findings(findings, source, workers))
        corpus, pending, new = (added for added, _ in results)
        problems += [message for _, messages in results for message in messages]
        say(
            f"{source.out}: {new} of {len(source.reports)} findings are new;"
            f" {corpus} corpus entries and {pending} pending cases added."
        )
    findings.save_index()
    for message in (*findings.unreadable, *(each for store in stores for each in store.damaged)):
        warn(message)
    return problems


def merge(
    folders: Annotated[list[Path], Argument(metavar="FOLDER...")],
    backend: options.Backends = None,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Merge other output folders into --out, without duplicates. They are left as they are."""
    for folder in folders:
        _check(folder, out)
    sources = [Findings(folder, read_only=True) for folder in folders]
    # The workers starts no process until something is replayed.
    with options.open_workers(backend, keras, imports) as workers, exclusively(out):
        findings = Findings(out)
        if needs_replays := _needs_replays(findings, sources):
            say("The findings come from different versions, so they are replayed to match them.")
            _replay_own(workers, findings)
        problems = _merge(findings, sources, workers if needs_replays else None)
    for message in problems:
        warn(f"{message}; left out", "error")
    say(f"Findings in {findings.folder}: {len(findings.reports)}", "bold")
    raise Exit(2 if problems else 0)
