"""Writes findings' scripts anew from their cases, so that no code in the folder has to be run."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.engine.confirmation import write_repro
from kerasfuzz.fuzz.executor.backends import checked
from kerasfuzz.fuzz.executor.clone import Checkout, Clone
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.replay import still_shows
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import Report


def _sides(report: Report) -> list[str]:
    return list(dict.fromkeys([*report.backends, *report.witnesses]))


def _script(workers: Workers, findings: Findings, report: Report) -> str | None:
    case = read_case(findings.folder / report.id / "case.yaml")
    with contextlib.suppress(InputError, ToolError):  # This Keras lacks the API, or is broken.
        trial = Trial(workers, validated(case, workers.registry.catalog), _sides(report))
        if failures := still_shows(trial, report):
            return write_repro(workers, failures[0])
    return None


def _likely_to_fail(reports: Sequence[Report], clone: Clone, folder: Path) -> Iterator[str | None]:
    """Yield each as `--keras` takes it: the installed Keras, and then commits of the clone."""
    yield None
    commits = clone.commits()
    found_at = (clone.commit_of(each.environment.get("keras", "")) for each in reports)
    for commit in dict.fromkeys(filter(None, [commits[-1], *found_at, commits[0]])):
        Checkout(clone, folder / commit).move_to(commit)
        yield str(folder / commit)


def rerendered(
    findings: Findings, reports: Sequence[Report], clone: Clone, setup: Setup
) -> dict[str, str]:
    """Return a script by id. It takes a Keras in which the case fails, so some may get none."""
    scripts: dict[str, str] = {}
    with tempfile.TemporaryDirectory(prefix="kerasfuzz-") as folder:
        for keras in _likely_to_fail(reports, clone, Path(folder)) if reports else ():
            left = [each for each in reports if each.id not in scripts]
            backends = checked(dict.fromkeys(side for each in left for side in _sides(each)))
            with Workers(replace(setup, keras=keras), backends) as workers:
                scripts |= {x.id: text for x in left if (text := _script(workers, findings, x))}
            if len(scripts) == len(reports):
                break
    return scripts
