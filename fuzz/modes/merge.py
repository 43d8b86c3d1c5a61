"""`kerasfuzz merge`. Findings from other versions are replayed, so that they can be matched."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.store import Store
from kerasfuzz.fuzz.engine.investigation import environment
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.replay import still_shows
from kerasfuzz.fuzz.modes.sources import Skipped, Source
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.merging import (
    known_by_id,
    merge_cases,
    merge_finding,
    versions_differ,
    with_signatures,
)
from kerasfuzz.triage.report import Report
from kerasfuzz.triage.signatures import signatures

_STORES = ("corpus", "pending")
Notice = Callable[[str], None]


def check_folder(folder: Path, out: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if not any((folder / name).is_dir() for name in (*_STORES, "findings")):
        raise InputError(f"{folder}: not an output folder; it has no corpus and no findings")
    if out.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder}: holds --out {out}; name only the other folders")


def _replayed(workers: Workers, owner: Findings, report: Report, notice: Notice) -> Report:
    """Return `report`, with the signatures that its failure has here if it was seen elsewhere."""
    if report.is_a_script:  # It is someone's code.
        return report
    if not versions_differ([report.environment, environment(workers, workers.backends)]):
        return report
    try:
        case = Source(owner.folder / report.id / "case.yaml").load(workers)
    except (Skipped, InputError) as reason:
        notice(f"{report.id} is matched without a replay: {reason}")
        return report
    failures = still_shows(Trial(workers, case, workers.backends), report) or []
    return with_signatures(report, (each for failure in failures for each in signatures(failure)))


def _merge_findings(
    findings: Findings, source: Findings, workers: Workers | None, notice: Notice
) -> tuple[int, list[str]]:
    added, problems = 0, list(source.unreadable)
    for report in sorted(source.reports.values(), key=lambda each: (each.found, each.id)):
        if workers and not known_by_id(findings, report):
            report = _replayed(workers, source, report, notice)
        try:
            added += merge_finding(findings, source, report)
        except InputError as error:
            problems.append(f"{source.folder / report.id}: {error}")
    return added, problems


def _needs_replays(findings: Findings, sources: Iterable[Findings]) -> bool:
    reports = (report for source in sources for report in source.reports.values())
    incoming = [
        report for report in reports if not (report.is_a_script or known_by_id(findings, report))
    ]
    everything = [*incoming, *findings.reports.values()]
    return bool(incoming) and versions_differ(report.environment for report in everything)


def merge_folders(
    findings: Findings, folders: list[Path], workers: Workers, notice: Notice
) -> Iterator[tuple[str, list[str]]]:
    """Merge each in turn. Yield a line on what was done, with what had to be left out."""
    sources = [Findings(folder, read_only=True) for folder in folders]
    if replayer := workers if _needs_replays(findings, sources) else None:
        yield "The findings come from different versions, so they are replayed to match them.", []
        for report in findings.ranked():
            if (replayed := _replayed(workers, findings, report, notice)) != report:
                findings.change(report.id, signatures=replayed.signatures)
    stores = [Store(findings.out / name) for name in _STORES]
    for source in sources:
        results = [merge_cases(source.out / store.folder.name, store) for store in stores]
        results.append(_merge_findings(findings, source, replayer, notice))
        corpus, pending, new = (added for added, _ in results)
        line = (
            f"{source.out}: {new} of {len(source.reports)} findings are new;"
            f" {corpus} corpus entries and {pending} pending cases added."
        )
        yield line, [message for _, messages in results for message in messages]
    findings.save_index()
    for message in (*findings.unreadable, *(each for store in stores for each in store.damaged)):
        notice(message)
