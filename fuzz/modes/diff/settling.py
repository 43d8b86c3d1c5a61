"""From one difference to what is listed: minimized, repeated in clean processes, and judged."""

from dataclasses import dataclass, replace

from corpus.values import Case
from fuzz.engine.passes import extra_passes
from fuzz.modes.diff.deltas import Comparison, Delta
from fuzz.modes.diff.sides import Labs
from fuzz.oracles.check import ORACLES
from minimizer.minimize import minimize

CHEAP_ORACLES = [name for name, oracle in ORACLES.items() if not oracle.is_costly]


@dataclass(frozen=True)
class Settled:
    delta: Delta
    # Every backend that shows it.
    backends: list[str]
    is_fixed_point: bool


def _find(comparison: Comparison, wanted: Delta) -> Delta | None:
    deltas = comparison.deltas([wanted.oracle] if wanted.oracle else [])
    return next((each for each in deltas if each.likeness == wanted.likeness), None)


def _minimized(labs: Labs, delta: Delta, seconds: float) -> tuple[Case, bool]:
    first = Comparison(labs, delta.case, delta.backend)
    original = first.head or first.base
    assert original

    def differs(case: Case) -> bool:
        comparison = Comparison(labs, case, delta.backend)
        trial = comparison.head or comparison.base
        if not trial or trial.declared_label.validity != original.declared_label.validity:
            return False
        if not first.base:
            # Let it shed what the base lacks: the failure may be an old one that needs none of it.
            comparison.base = None
        return bool(_find(comparison, delta))

    minimum = minimize(delta.case, differs, extra_passes(original), seconds)
    return minimum.case, minimum.is_fixed_point


def _repeated(labs: Labs, delta: Delta, case: Case) -> Delta | None:
    """Chance, as in an unseeded generator, makes even one version differ from itself."""
    in_workers = _find(Comparison(labs, case, delta.backend), delta)
    if in_workers and _find(Comparison(labs, case, delta.backend, clean=True), delta):
        twice_the_base = Comparison(Labs(labs.base, labs.base), case, delta.backend)
        if delta.category != "changed result" or not _find(twice_the_base, delta):
            return in_workers
    return None


def _judged(labs: Labs, delta: Delta) -> Delta:
    """With the other backends to go by, the oracles may tell that a change is a fix or a fault."""
    if delta.category in ("new failure", "fixed") or delta.oracle:
        return delta
    verdict = Comparison(labs, delta.case, delta.backend, labs.head.backends).delta(CHEAP_ORACLES)
    return replace(verdict, origin=delta.origin) if verdict else delta


def settle(labs: Labs, delta: Delta, seconds: float) -> Settled | None:
    """Return None for a difference that does not repeat."""
    case, is_fixed_point = _minimized(labs, delta, seconds)
    if not (smallest := _repeated(labs, delta, case)):
        return None

    def shows(backend: str) -> bool:
        found = Comparison(labs, case, backend).deltas([delta.oracle] if delta.oracle else [])
        return any((each.category, each.kind) == (delta.category, delta.kind) for each in found)

    backends = [each for each in labs.head.backends if each == delta.backend or shows(each)]
    return Settled(_judged(labs, smallest), backends, is_fixed_point)
