"""Which cases have one cause, and which case explains which.

Both go by what experiments have shown of each case: its place, its symptom and its trigger.
A finding is all the cases that `are_one` links, so the order in which they come plays no part.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from kerasfuzz.corpus import traits
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.traits import Trait
from kerasfuzz.triage.report import Cause, Report
from kerasfuzz.triage.signatures import family_signature, signatures, stem

# The traits, beside optional arguments, that no minimal case has by chance.
_TELLING = {
    *(traits.HALF, traits.BOOLEAN, traits.COMPLEX, traits.UNKNOWN_SIZE, traits.NEGATIVE),
    *(traits.EMPTY, traits.HIGH_RANK, *traits.NOT_FINITE, *traits.FAR_FROM_ONE),
}


class Place(NamedTuple):
    file: str
    function: str


class Key(NamedTuple):
    """Cases that share one have one cause."""

    # A place, or else the stem of an API.
    where: Place | str
    needs: frozenset[Trait]
    # What stands in for the one of those two that says too little.
    symptom: str = ""


def place_of(case: Cause) -> Place | None:
    """An even split has the suspects of whichever side was followed."""
    first = [] if case.undecided else case.suspects[:1]
    return next((Place(each.file, each.function) for each in first), None)


def needed(case: Cause) -> frozenset[Trait]:
    """Return the traits without which it passes."""
    return frozenset(x for x in case.trigger if case.trigger_tested or x.is_given or x in _TELLING)


def needs_of(case: Cause) -> frozenset[Trait]:
    """Return the trigger less what one cause's minima differ in: values and sizes."""
    of_arguments = (x for x in needed(case) if x.is_of_an_argument and x not in _TELLING)
    # One piece of code reads `input_axes` and `output_axes`, or a `mask` and a `keras_mask`.
    nouns = {Trait.given(x.aspect.rpartition("_")[2]) for x in of_arguments}
    # Without a reduction, a loss only shows what its function has computed.
    return frozenset(nouns - {Trait.given("reduction")} | _TELLING & needed(case))


def _goes_by_signature(case: Cause) -> bool:
    """Nothing is known of what triggers a script, and a missing check needs nothing but a flaw."""
    return case.is_a_script or case.is_family or case.validity == "invalid"


def keys(case: Cause) -> set[Key | str]:
    found, place, needs = set[Key | str](case.signatures), place_of(case), needs_of(case)
    if _goes_by_signature(case) or case.category:
        return found
    if place:
        found.add(Key(place, needs))
    # A case that nobody has thought of breaks each backend in its own code and its own way.
    if needs or not place:
        found.add(Key(stem(case.target), needs, "" if needs else case.symptom))
    return found


def explains(known: Cause, case: Cause) -> bool:
    """Say whether the minimized `case` is `known` again: it passes without what that needs."""
    is_signed = not set(known.signatures).isdisjoint(case.signatures)
    if _goes_by_signature(known) or case.is_a_script:
        return is_signed
    place = place_of(known)
    is_there = stem(known.target) == stem(case.target) or (place and place == place_of(case))
    # One that needs nothing would explain all, so the other must have shrunk to its like.
    is_as_plain = is_signed or needed(case) <= set(known.trigger)
    return (
        bool(is_signed or (is_there and known.kind == case.kind and not _goes_by_signature(case)))
        and known.symptom == case.symptom
        and set(case.backends) <= set(known.backends)
        and (needed(known) <= needed(case) if needed(known) else is_as_plain)
    )


def covers(known: Cause, other: Cause) -> bool:
    """Say whether each case of the finding `other` is explained by one of `known`."""
    return all(any(explains(x, case) for x in known.cases) for case in other.cases)


def are_one(one: Cause, other: Cause) -> bool:
    return any(
        not keys(a).isdisjoint(keys(b)) or explains(a, b) or explains(b, a)
        for a in one.cases
        for b in other.cases
    )


def is_repeat(known: Cause, case: Cause) -> bool:
    """Say whether the two differ in nothing that a reader would learn from."""

    def essence(x: Cause) -> object:
        sets = (set(x.backends), set(x.trigger), set(x.signatures))
        return x.target, x.kind, x.symptom, place_of(x), sets

    is_same = isinstance(known, Report) and known.script_name == getattr(case, "script_name", "")
    return is_same or (not known.is_a_script and essence(known) == essence(case))


def _signatures_of(failure: Failure) -> set[str]:
    """A finding that has a family's own signature stands for every API in it."""
    return {*signatures(failure), family_signature(failure)}


def shares_a_signature(known: Cause, failure: Failure) -> bool:
    return not _signatures_of(failure).isdisjoint(x for c in known.cases for x in c.signatures)


def seems_to_explain(known: Cause, failure: Failure) -> bool:
    """Say whether `failure`, not yet minimized, has the symptom and the trigger of a case."""
    own = _signatures_of(failure)

    def is_like(case: Cause) -> bool:
        is_signed = not own.isdisjoint(case.signatures)
        if _goes_by_signature(case):
            return is_signed
        is_there = failure.target in getattr(case, "targets", [case.target])
        return (
            (is_signed or (is_there and failure.kind == case.kind and not failure.errors))
            and failure.symptom_in_words == case.symptom
            and set(failure.backends) <= set(case.backends)
            and needed(case) <= failure.traits
        )

    return any(map(is_like, known.cases))


def hooks(it: Cause | Failure) -> set[Hashable]:
    """A finding has to do only with what shares one of these."""
    if isinstance(it, Failure):
        return {*filter(None, _signatures_of(it)), stem(it.target)}
    targets = [*getattr(it, "targets", ()), *(case.target for case in it.cases)]
    own = (x for case in it.cases for x in (*case.signatures, place_of(case)) if x)
    return {*own, *map(stem, targets)}


class Index:
    """Finds the ids of the few findings that a case or a failure may have to do with."""

    def __init__(self, known: Iterable[Cause] = ()) -> None:
        self._ids: dict[Hashable, set[str]] = defaultdict(set)
        for each in known:
            self.add(each)

    def add(self, finding: Cause) -> None:
        for hook in hooks(finding):
            self._ids[hook].add(finding.id)

    def near(self, it: Cause | Failure) -> list[str]:
        return sorted({each for hook in hooks(it) for each in self._ids.get(hook, ())})
