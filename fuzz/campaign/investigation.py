"""From one failure to a finding: minimize it, explain it, and confirm it in a new interpreter."""

import importlib.metadata
import platform
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from corpus.case import Case
from corpus.errors import InputError
from corpus.failure import Failure
from corpus.validation import validated
from fuzz.backends import Backend, by_cost
from fuzz.campaign.locating import backend_site
from fuzz.campaign.shrinking import alternatives, extra_passes, repairs
from fuzz.features import traits
from fuzz.lab.lab import Lab
from fuzz.oracles.check import check
from fuzz.oracles.trial import Trial
from fuzz.user_code import UserModule
from minimizer.explain import explain
from minimizer.minimize import Minimum, minimize
from triage.describe import report_of
from triage.report import Report
from triage.repro import repro_text
from triage.signatures import broken_argument, fingerprint, place

MINIMIZING_SECONDS = 30.0
_EXPLAINING_SECONDS = 3.0
# While a hang is minimized every success costs the whole wait, so the wait is short.
_HANG_PATIENCE = 1.5
# A repro waits this many times as long as a worker, since slow is not hung.
_REPRO_PATIENCE = 4
# Runs that measure how often a failure repeats.
_REPEATS = 4


@dataclass(frozen=True)
class Investigated:
    failure: Failure
    report: Report
    is_fixed_point: bool = True


@dataclass(frozen=True)
class Confirmed:
    """`repro` is None if the failure comes from a worker's short cuts, and not from Keras."""

    report: Report
    repro: str | None


def _is_same(found: Failure, wanted: Failure, backends: Sequence[str]) -> bool:
    """Say whether `found` is `wanted` on another case, rather than another bug."""

    def origin(failure: Failure, backend: str) -> object:
        result = failure.results[backend]
        if failure.label.validity == "invalid":
            return broken_argument(failure)
        return None if isinstance(result, str) else (result.type, place(result))

    return (
        (found.kind, found.symptom, found.target) == (wanted.kind, wanted.symptom, wanted.target)
        and found.label.validity == wanted.label.validity
        and all(b in found.backends and origin(found, b) == origin(wanted, b) for b in backends)
    )


def _blames_alike(found: Failure, wanted: Failure) -> bool:
    """A backend that another fault kept from this oracle may join those at fault."""
    return {each for each in found.backends if each in wanted.results} == set(wanted.backends)


class Search:
    """Looks for one failure in other cases, on as few backends as will show it."""

    def __init__(self, lab: Lab, failure: Failure) -> None:
        self.lab, self.failure = lab, failure
        self.faulty = by_cost(failure.backends)[:1]
        self.backends = [*self.faulty, *(b for b in failure.witnesses if b not in self.faulty)]
        self.patience = min(_HANG_PATIENCE, lab.patience) if failure.kind == "hang" else 0

    def trial(self, case: Case, backends: Sequence[str] = (), clean: bool = False) -> Trial | None:
        """Return None for a case that is malformed, or whose validity is another."""
        try:
            case = validated(case, self.lab.registry.catalog)
        except InputError:
            return None
        chosen = backends or self.backends
        patience = 0 if clean else self.patience
        trial = Trial(self.lab, case, chosen, clean=self.faulty if clean else (), patience=patience)
        label, wanted = trial.label, self.failure.label
        # One more broken rule would be another way to fail.
        is_alike = label.validity == wanted.validity and label.objections <= wanted.objections
        broken = broken_argument(self.failure)
        keeps_the_slip = broken in case.arguments or broken not in self.failure.case.arguments
        return trial if is_alike and (keeps_the_slip or wanted.validity != "invalid") else None

    def find(self, case: Case, backends: Sequence[str] = (), clean: bool = False) -> Failure | None:
        trial = self.trial(case, backends, clean)
        found = check(trial, [self.failure.oracle]).failures if trial else []
        return next((each for each in found if _is_same(each, self.failure, self.faulty)), None)

    def minimize(self, case: Case, seconds: float, everywhere: Sequence[str] = ()) -> Minimum:
        def fails(variant: Case) -> bool:
            found = self.find(variant, everywhere)
            return bool(found and (not everywhere or _blames_alike(found, self.failure)))

        passes = extra_passes(Trial(self.lab, case, self.backends))
        return minimize(case, fails, passes, seconds)


def environment(lab: Lab, backends: Sequence[str]) -> dict[str, str]:
    versions = {name: v for backend in backends for name, v in lab.hello(backend).versions.items()}
    system = f"{platform.system()} {platform.machine()}"
    return versions | {"platform": system, "kerasfuzz": importlib.metadata.version("kerasfuzz")}


def _on_every_backend(lab: Lab, failure: Failure, backends: Sequence[str]) -> Failure:
    """A campaign may have seen it on only some, and with more votes the blame can move."""
    if failure.kind == "hang" and set(backends) <= set(failure.results):
        return failure
    found = check(Trial(lab, failure.case, backends), [failure.oracle]).failures
    alike = [f for f in found if any(_is_same(f, failure, [each]) for each in failure.backends)]
    return next(iter(alike), failure)


def investigate(
    lab: Lab, failure: Failure, backends: Sequence[str], seconds: float = MINIMIZING_SECONDS
) -> Investigated:
    original, deadline = failure.case, time.monotonic() + seconds
    failure = _on_every_backend(lab, failure, backends)
    search = Search(lab, failure)
    minimum = search.minimize(original, seconds)
    smallest = search.find(minimum.case, backends)
    if not smallest or not _blames_alike(smallest, failure):  # One backend alone led it astray.
        minimum = search.minimize(
            original, max(deadline - time.monotonic(), 1), everywhere=backends
        )
        smallest = search.find(minimum.case, backends)
    if not smallest:
        return Investigated(
            failure,
            report_of(failure, original, failure.traits, [], environment(lab, backends)),
            False,
        )
    notes, failing = _explain(search, smallest.case)
    api = lab.registry[smallest.case.target].api
    cases = [
        case for case in (*minimum.satisfying, *failing) if case.target == smallest.case.target
    ]
    trigger = smallest.traits.intersection(*(traits(case, api) for case in cases))
    if not minimum.is_fixed_point:
        notes.append("Minimizing ran out of time, so a smaller case may exist.")
    report = report_of(smallest, original, trigger, notes, environment(lab, backends))
    report.site = backend_site(lab, smallest) or report.site
    return Investigated(smallest, report, minimum.is_fixed_point)


def _on_valid_input(lab: Lab, failure: Failure) -> Failure | None:
    """Return the same failure on the repaired case, if what was odd in it plays no part."""
    if failure.label.validity == "valid":
        return None
    # Input only seems to be accepted if the backend that refuses it would fail in any case.
    suspects = failure.witnesses if failure.kind == "accepted-invalid" else failure.backends
    target, faulty = lab.registry[failure.case.target], by_cost(suspects)[0]

    def symptom(each: Failure) -> object:
        result = each.results[faulty]
        return (each.kind, each.symptom) if isinstance(result, str) else fingerprint(result)

    for repaired in repairs(target, failure.case):
        if _is_well_formed(repaired, lab):
            trial = Trial(lab, repaired, [faulty])
            found = (
                check(trial, [failure.oracle]).failures if trial.label.validity == "valid" else []
            )
            if same := [each for each in found if symptom(each) == symptom(failure)]:
                return same[0]
    return None


def investigate_cause(
    lab: Lab, failure: Failure, backends: Sequence[str], seconds: float
) -> Investigated:
    """Investigate a generated case, whose validity matters only if the failure needs it."""
    return investigate(lab, _on_valid_input(lab, failure) or failure, backends, seconds)


def _explain(search: Search, case: Case) -> tuple[list[str], list[Case]]:
    deadline = time.monotonic() + _EXPLAINING_SECONDS
    target = search.lab.registry[case.target]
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
            and _is_well_formed(variant, search.lab)
            and target.label(variant).validity == "valid"
        ):
            return False if Trial(search.lab, variant, search.faulty).answering else None
        return None

    explanation = explain(case, fails, lambda address: alternatives(target, case, address))
    return explanation.notes, explanation.failing


def _is_well_formed(case: Case, lab: Lab) -> bool:
    try:
        validated(case, lab.registry.catalog)
    except InputError:
        return False
    return True


def write_repro(lab: Lab, failure: Failure) -> str:
    used = {step.code.removeprefix("import ") for step in failure.repro.script.steps}
    folders = {str(m.folder) for m in map(UserModule.parse, lab.setup.imports) if m.name in used}
    selection = Backend.parse(failure.repro.backend).environment
    return repro_text(failure, selection, sorted(folders), lab.patience * _REPRO_PATIENCE)


def shows_symptom(failure: Failure, status: int, last_words: str) -> bool:
    """Any exception makes a script exit 1, so it must also be the right one."""
    if failure.kind in ("crash", "hang"):
        return status == 1
    result = failure.results[failure.repro.backend]
    raised = "AssertionError" if isinstance(result, str) else result.type
    return status == 1 and raised in last_words


def confirm(lab: Lab, investigated: Investigated) -> Confirmed:
    failure, report = investigated.failure, investigated.report
    repro, search = write_repro(lab, failure), Search(lab, failure)
    repeats = 1 if failure.kind == "hang" else _REPEATS
    in_workers = [bool(search.find(failure.case)) for _ in range(min(repeats, 2))]
    in_new_interpreter = shows_symptom(failure, *lab.run_file(repro, failure.repro.backend))
    if in_new_interpreter and all(in_workers):
        return Confirmed(report, repro)
    search = Search(lab, replace(failure, backends=(failure.repro.backend,)))
    seen = [
        in_new_interpreter,
        *(bool(search.find(failure.case, clean=True)) for _ in range(repeats)),
    ]
    if all(in_workers) and len(set(seen[1:])) == 1:  # Not chance, then.
        return Confirmed(report, None)
    seen += [True, *in_workers]  # The first is the run that found it.
    rate = round(sum(seen) / len(seen), 2)
    return Confirmed(report.model_copy(update={"status": "flaky", "rate": rate}), repro)
