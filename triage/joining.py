"""Puts cases into findings, and findings into each other. A mark takes in nothing unseen."""

from collections.abc import Sequence

from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.grouping import are_one, covers, is_repeat
from kerasfuzz.triage.harm import outranks
from kerasfuzz.triage.report import MARKED, Report


def may_join(findings: Findings, known: Report, report: Report) -> bool:
    is_covered = not findings.is_settled(known) or covers(known, report)
    return is_covered and (report.status not in MARKED or covers(report, known))


def homes(findings: Findings, report: Report) -> list[Report]:
    """Return the findings that `report` belongs to, the oldest first, or one that is settled."""
    same = [
        x for x in findings.near(report) if are_one(x, report) and may_join(findings, x, report)
    ]
    settled = list(filter(findings.is_settled, same))
    return settled[:1] or (same[:1] if report.status in MARKED else same)


def holder(findings: Findings, case: Report) -> Report | None:
    """Return the finding that has the like of `case` already, and fails steadily with it."""
    for known in (each for each in findings.near(case) if each.status != "fixed"):
        if any(x.rate is None and is_repeat(x, case) for x in known.cases):
            return known
    return None


def _annotations(report: Report) -> dict[str, object]:
    given = {name: getattr(report, name) for name in ("url", "reason", "broken_by")}
    return {name: value for name, value in given.items() if value} | (report.model_extra or {})


def _annotations_of_both(report: Report, other: Report) -> dict[str, object]:
    """Where people have said different things of the two, the other's words go under `merged`."""
    own, theirs = _annotations(report), _annotations(other)
    clashing = {name: value for name, value in theirs.items() if own.get(name, value) != value}
    merged = (other.merged or {}) | (report.merged or {})
    if clashing:
        merged[other.id] = merged.get(other.id, {}) | clashing
    return theirs | own | {"merged": merged or None}


def absorb(report: Report, other: Report) -> Report:
    """Return `report` with what is said of `other`, which has the same cause."""
    changes: dict[str, object] = {
        name: list(dict.fromkeys([*getattr(report, name), *getattr(other, name)]))
        for name in ("targets", "aliases")
    }
    changes["hits"] = report.hits + other.hits
    is_marked = other.status in MARKED and other.has_later_mark(report)
    if report.status in ("new", "flaky") and is_marked:
        changes |= {"status": other.status, "marked": other.marked}
    if report.status in ("new", "fixed") and other.status == "regressed":
        changes |= {"status": other.status}
    return report.model_copy(update=changes | _annotations_of_both(report, other))


def add_cases(findings: Findings, name: str, other: Report, scripts: Sequence[str | None]) -> None:
    """Give a finding each case of `other` that is distinct, and let the best of all lead."""
    for case, script in zip(other.cases, scripts, strict=True):
        known = findings.reports[name]
        is_steadier = known.rate is not None and case.rate is None
        if script is None or any(is_repeat(x, case) for x in known.cases if not is_steadier):
            continue
        known = findings.add_case(name, case, script)
        is_better = is_steadier or outranks(case, known)
        if is_better and known.status not in MARKED:
            findings.lead_with(name, known.other_cases[-1])
        if is_steadier and known.status == "flaky":
            findings.change(name, status="new")


def join(findings: Findings, name: str, other: Report, scripts: Sequence[str | None]) -> Report:
    with findings.locked():
        add_cases(findings, name, other, scripts)
        return findings.update(name, lambda known: absorb(known, other))


def lead_with_its_like(findings: Findings, name: str, case: Report) -> Report:
    """Let the case lead that has just been seen to fail."""
    known = findings.reports[name]
    like = [] if is_repeat(known, case) else [x for x in known.other_cases if is_repeat(x, case)]
    return findings.lead_with(name, like[0]) if like else known


def unite(findings: Findings, kept: str, other: str) -> None:
    """The other's id becomes an alias, unless a person has just marked one of the two."""
    with findings.locked():
        own, report = (findings.update(each, lambda x: x, redraft=False) for each in (kept, other))
        if not may_join(findings, own, report):
            return
        named = report.model_copy(update={"aliases": [other, *report.aliases]})
        join(findings, kept, named, findings.scripts(report))
        for text in findings.edited_drafts(report):
            findings.keep_draft(kept, text)
        findings.move_into(kept, other)
