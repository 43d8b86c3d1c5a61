"""Judges a campaign on an old Keras by the commits that later fixed what it found.

    python -m benchmarks.history CLONE [--keras 3.5.0] [--time 25m] [--seed 1] [--out FOLDER]

A folder that already holds a campaign on that release is only scored. Its fixes.json keeps the
commit that was found for each script.
"""

import ast
import hashlib
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import typer
import yaml

from benchmarks.campaigns import run_campaign
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.executor.clone import Clone
from kerasfuzz.fuzz.executor.resources import default_jobs
from kerasfuzz.fuzz.modes.bisect import Boundary
from kerasfuzz.fuzz.modes.history import History, Repro
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import Report

_SEVERAL_FAULTS = Path(__file__).with_name("several_faults.yaml")
# The fate of a script that no commit fixes, and of one that fails on none.
OPEN, UNSEEN = "open", "unseen"


def key(script: str) -> str:
    return hashlib.sha256(script.encode()).hexdigest()[:16]


def _fate(boundary: Boundary | None) -> str:
    return UNSEEN if not boundary else boundary.release if boundary.to == "fixed" else OPEN


def fates(history: History, groups: list[list[Repro]]) -> dict[str, str]:
    """Bisect the first script of each group. The others are first tried at its commit."""
    boundaries = history.boundaries({first: history.commits for first, *_ in groups})
    guesses = {
        member: [boundary.before, boundary.release]
        for first, *members in groups
        if (boundary := boundaries[first]) and boundary.before and boundary.to == "fixed"
        for member in members
    }
    boundaries |= {
        x: boundary
        for x, boundary in history.boundaries(guesses).items()
        if boundary and boundary.to == "fixed"
    }
    boundaries |= history.boundaries(
        {x: history.commits for each in groups for x in each if x not in boundaries}
    )
    return {key(repro.text): _fate(boundary) for repro, boundary in boundaries.items()}


def _functions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, str]]:
    for each in ast.iter_child_nodes(node):
        if isinstance(each, ast.ClassDef):
            yield from _functions(each, f"{prefix}{each.name}.")
        elif isinstance(each, ast.FunctionDef):
            each.body = each.body[bool(ast.get_docstring(each)) :]
            yield prefix + each.name, ast.dump(each)


def place(file: str, function: str) -> tuple[str, str]:
    """A backend's ops have moved into a folder of their own."""
    is_backends = "/backend/" in file
    return file.replace("/ops/", "/") if is_backends else file, function.partition(".<")[0]


def changed_functions(clone: Clone, commit: str) -> set[tuple[str, str]]:
    def functions(revision: str, file: str) -> set[tuple[str, str]]:
        try:
            return set(_functions(ast.parse(clone.git("show", f"{revision}:{file}"))))
        except InputError:  # The commit adds or deletes the file.
            return set()

    files = clone.git("diff", "--name-only", f"{commit}~1", commit, "--", "keras/src/*.py").split()
    return {
        place(file, name)
        for file in files
        if not file.endswith("_test.py")
        for name, _ in functions(f"{commit}~1", file) ^ functions(commit, file)
    }


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.0%})"


def print_score(clone: Clone, scored: list[tuple[Report, list[str]]]) -> None:
    """Each finding comes with the fates of its scripts, its own first."""
    fixed = defaultdict(list)
    for report, (fate, *_) in scored:
        if fate not in (OPEN, UNSEEN):
            fixed[fate].append(report)
    aside = tuple(yaml.safe_load(_SEVERAL_FAULTS.read_text()))
    single = [reports for commit, reports in fixed.items() if not commit.startswith(aside)]
    merged = [report.id for report, all_fates in scored if len(set(all_fates) - {UNSEEN}) > 1]
    located = []
    for commit, reports in fixed.items():
        changed = changed_functions(clone, commit)
        for report in reports:
            hits = [place(each.file, each.function) in changed for each in report.suspects]
            located.append((any(hits[:1]), any(hits[:3])))
        if len(reports) > 1:
            print(f"{clone.described(commit)}: {', '.join(each.id for each in reports)}")
    print(f"Wrongly merged: {', '.join(merged)}\n")
    commits = {fate for _, all_fates in scored for fate in all_fates} - {OPEN, UNSEEN}
    figures = {
        "findings that a commit fixes": _share(len(located), len(scored)),
        "distinct fixing commits, and with members": f"{len(fixed)}, and {len(commits)}",
        "reports for each": f"{len(located) / max(len(fixed), 1):.2f}",
        "without commits of several faults": f"{sum(map(len, single)) / max(len(single), 1):.2f}",
        "wrongly merged": _share(len(merged), len(scored)),
        "fix in the first suspect": _share(sum(first for first, _ in located), len(located)),
        "in the first three": _share(sum(three for _, three in located), len(located)),
    }
    print("\n".join(f"| {name} | {value} |" for name, value in figures.items()))


def main(
    clone: Path,
    keras: str = "3.5.0",
    time: str = "25m",
    seed: int = 1,
    out: Path | None = None,
    jobs: int = default_jobs(),
) -> None:
    out = out or Path(tempfile.mkdtemp(prefix="kerasfuzz-history-"), "out")
    run_campaign(out, "--keras", keras, "--no-seeds", "--time", time, "--seed", str(seed))
    findings, saved, repository = Findings(out), out / "fixes.json", Clone(clone)
    scripts = {x.id: findings.scripts(x.id) for x in findings.ranked() if x.status != "flaky"}
    known = json.loads(saved.read_text()) if saved.exists() else {}
    groups = [
        [Repro.of(findings[name], text, repository) for text in texts]
        for name, texts in scripts.items()
        if not all(key(text) in known for text in texts)
    ]
    with History(repository, jobs, lambda *counts: print(*counts, flush=True)) as history:
        saved.write_text(json.dumps(known := known | fates(history, groups)))
    scored = [(findings[name], [known[key(x)] for x in texts]) for name, texts in scripts.items()]
    print_score(repository, scored)


if __name__ == "__main__":
    typer.run(main)
