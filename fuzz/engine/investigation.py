"""From one failure to a report: minimize it, and explain which parts of the case matter."""

import importlib.metadata
import platform
import time
from collections.abc import Sequence
from dataclasses import dataclass

from corpus.failure import Failure
from corpus.values import Case
from fuzz.engine.locating import backend_site
from fuzz.engine.passes import alternatives
from fuzz.engine.predicate import Search, is_same, is_well_formed, when_repaired
from fuzz.executor.workers import Workers
from fuzz.feedback.signal import traits
from fuzz.oracles.check import check
from fuzz.oracles.trial import Trial
from minimizer.explain import explain
from triage.describe import report_of
from triage.report import Report

MINIMIZING_SECONDS = 30.0
_EXPLAINING_SECONDS = 3.0


@dataclass(frozen=True)
class Investigated:
    failure: Failure
    report: Report
    is_fixed_point: bool = True


def environment(workers: Workers, backends: Sequence[str]) -> dict[str, str]:
    versions = {
        name: v for backend in backends for name, v in workers.handshake(backend).versions.items()
    }
    system = f"{platform.system()} {platform.machine()}"
    return versions | {"platform": system, "kerasfuzz": importlib.metadata.version("kerasfuzz")}


def _on_every_backend(workers: Workers, failure: Failure, backends: Sequence[str]) -> Failure:
    """A campaign may have seen it on only some, and with more votes the blame can move."""
    if set(backends) <= set(failure.results):
        return failure
    found = check(Trial(workers, failure.case, backends), [failure.oracle]).failures
    alike = [f for f in found if any(is_same(f, failure, [each]) for each in failure.backends)]
    return next(iter(alike), failure)


def investigate(
    workers: Workers, failure: Failure, backends: Sequence[str], seconds: float = MINIMIZING_SECONDS
) -> Investigated:
    original, deadline = failure.case, time.monotonic() + seconds
    is_voted = failure.witnesses and failure.label.validity != "invalid"
    failure = _on_every_backend(workers, failure, backends) if is_voted else failure
    search = Search(workers, failure)
    search.widen_if_need_be()
    minimum = search.minimize(original, seconds)
    smallest = search.find(minimum.case, backends)
    if not smallest or search.has_strayed(smallest):
        search = Search(workers, failure := _on_every_backend(workers, failure, backends))
        minimum = search.minimize(
            original, max(deadline - time.monotonic(), 1), everywhere=backends
        )
        smallest = search.find(minimum.case, backends)
    if smallest and smallest.oracle != failure.oracle:  # A part of the model fails by itself.
        search = Search(workers, smallest)
        minimum = search.minimize(smallest.case, max(deadline - time.monotonic(), 1))
        smallest = search.find(minimum.case, backends)
    if not smallest:
        return Investigated(
            failure,
            report_of(failure, original, failure.traits, [], environment(workers, backends)),
            False,
        )
    notes, failing = _explain(search, smallest.case)
    api = workers.registry[smallest.case.target].api
    cases = [
        case for case in (*minimum.satisfying, *failing) if case.target == smallest.case.target
    ]
    trigger = smallest.traits.intersection(*(traits(case, api) for case in cases))
    if not minimum.is_fixed_point:
        notes.append("Minimizing ran out of time, so a smaller case may exist.")
    report = report_of(smallest, original, trigger, notes, environment(workers, backends))
    report.site = backend_site(workers, smallest) or report.site
    return Investigated(smallest, report, minimum.is_fixed_point)


def investigate_cause(
    workers: Workers, failure: Failure, backends: Sequence[str], seconds: float
) -> Investigated:
    """Investigate a generated case, whose validity matters only if the failure needs it."""
    return investigate(workers, when_repaired(workers, failure) or failure, backends, seconds)


def _explain(search: Search, case: Case) -> tuple[list[str], list[Case]]:
    deadline = time.monotonic() + _EXPLAINING_SECONDS
    target = search.workers.registry[case.target]
    is_invalid = search.failure.label.validity == "invalid"

    def fails(variant: Case) -> bool | None:
        if time.monotonic() > deadline:
            return None
        if trial := search.trial(variant):
            # A variant that fails in another way says nothing about this failure.
            return bool(search.find(variant)) or (
                False if is_invalid or len(trial.answering) == len(trial.backends) else None
            )
        # What makes an invalid case valid, and pass, is telling too.
        if (
            is_invalid
            and is_well_formed(variant, search.workers)
            and target.label(variant).validity == "valid"
        ):
            return False if Trial(search.workers, variant, search.faulty).answering else None
        return None

    explanation = explain(case, fails, lambda address: alternatives(target, case, address))
    return explanation.notes, explanation.failing
