"""Brings the cases and findings of one output folder into another. The source is only read."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from kerasfuzz.corpus.comments import with_comments
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.files import read_text, write_whole
from kerasfuzz.corpus.store import Store, case_files
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.grouping import are_one
from kerasfuzz.triage.joining import absorb, add_cases, homes, may_join
from kerasfuzz.triage.report import Report

# These parts of an environment have no say in the text of a signature.
_INCIDENTAL = ("python", "platform")


def merge_cases(source: Path, store: Store) -> tuple[int, list[str]]:
    """Add the cases under `source`. Return how many were new, and what was wrong with any."""
    added, problems = 0, []
    for path in case_files(source):
        # The store names its files by their content, so most repeats need not be read.
        is_stored_name = re.fullmatch(r"[0-9a-f]{16}", path.stem)
        if is_stored_name and (store.folder / path.relative_to(source)).exists():
            continue
        folder = path.parent.name if is_stored_name and "." in path.parent.name else ""
        try:
            case = read_case(path)
            if not re.fullmatch(r"\w[\w.]*", case.target):  # It becomes the name of a folder.
                raise InputError(f"{path}: target: expected a name, such as keras.layers.Dense")
            added += store.add(case, folder if folder in case.names else "")
        except InputError as error:
            problems.append(str(error))
    return added, problems


def versions_differ(environments: Iterable[dict[str, str]]) -> bool:
    """Say whether some package has two versions, so that one cause may have two signatures."""
    versions = {pair for each in environments for pair in each.items()}
    names = [name for name, _ in versions if name not in _INCIDENTAL]
    return len(set(names)) < len(names)


def with_signatures(report: Report, signatures: Iterable[str]) -> Report:
    union = list(dict.fromkeys([*report.signatures, *signatures]))
    return report.model_copy(update={"signatures": union})


def known_by_id(findings: Findings, report: Report) -> Report | None:
    """Return the finding that already goes by `report`'s id, unless it does so by chance."""
    known = findings.named(report.id)
    if not known or known.id != report.id or known.found == report.found != "":
        return known
    is_one_case = known.case == report.case and not known.is_a_script
    return known if is_one_case or are_one(known, report) else None


def merge_finding(findings: Findings, source: Findings, report: Report) -> bool:
    """Bring in one of `source`'s findings, and say whether its cause is new."""
    by_id = filter(None, [known_by_id(findings, report)])
    same = (*(x for x in by_id if may_join(findings, x, report)), *homes(findings, report))
    known, (_, *other_scripts) = next(iter(same), None), source.scripts(report)
    # A name stays with the finding that had it first.
    free = [name for name in report.aliases if not findings.named(name)]
    if known:
        names = [*([] if findings.named(report.id) else [report.id]), *free]
        add_cases(findings, known.id, report, [source.repro(report), *other_scripts])
        kept = findings.update(known.id, lambda own: _joined(own, report, names))
    else:
        own = report.model_copy(update={"aliases": free})
        kept = findings.add(own, source.repro(report), *other_scripts)
    if not known and source.has_edited_case(report):
        edited = (source.folder / report.id / "case.yaml").read_bytes()
        write_whole(findings.folder / kept.id / "case.yaml", edited)
    _bring_files(findings, kept, source, report)
    return not known


def _keep_file(path: Path, content: bytes) -> None:
    """Write `content` as `path` or, if that holds something else, beside it."""
    if path.exists() and (path.is_dir() or path.read_bytes() != content):
        path = path.with_stem(f"{path.stem}-{hashlib.sha256(content).hexdigest()[:8]}")
    if not path.exists():
        write_whole(path, content)


def _bring_files(findings: Findings, kept: Report, source: Findings, report: Report) -> None:
    """Bring all that a person may have written or edited in the folder of `report`."""
    theirs, ours = source.folder / report.id, findings.folder / kept.id
    for text in source.edited_drafts(report):
        findings.keep_draft(kept.id, text)
    for script in set(filter(None, source.scripts(report))) - set(findings.scripts(kept)):
        _keep_file(ours / "merged.py", script.encode())
    brought = ["report.yaml", "repro.py", "issue.md", "issue-*.md", "**/__pycache__/*"]
    brought += [case.script_name for case in report.other_cases]
    brought += [] if source.has_edited_case(report) else ["case.yaml"]
    done = {path for pattern in brought for path in theirs.glob(pattern)}
    for path in sorted(set(theirs.rglob("*")) - done):
        # A link in someone else's folder could lead to any file of this machine.
        if path.is_file() and path.resolve().is_relative_to(theirs.resolve()):
            _keep_file(ours / path.relative_to(theirs), path.read_bytes())
    own = read_text(ours / "report.yaml")
    if (commented := with_comments(own, read_text(theirs / "report.yaml"))) != own:
        write_whole(ours / "report.yaml", commented)


def _joined(own: Report, other: Report, aliases: list[str]) -> Report:
    joined = absorb(own, other.model_copy(update={"aliases": aliases}))
    # Folders may share a past, or have been merged before, so a sum would count hits twice.
    return joined.model_copy(update={"hits": max(own.hits, other.hits)})
