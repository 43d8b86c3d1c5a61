"""Decides whether a failure belongs to a finding, and whether two findings have one cause."""

from kerasfuzz.corpus.failure import Failure, Symptom
from kerasfuzz.corpus.traits import BOOLEAN, COMPLEX, HALF, NOT_FINITE, UNKNOWN_SIZE, Trait
from kerasfuzz.triage.report import MARKED, TELLING_SUSPECTS, Cause, Report
from kerasfuzz.triage.signatures import SCALAR_WEIGHTS, signatures, stem

# The traits, beside optional arguments, that no minimal case has by chance.
_TELLING = {HALF, BOOLEAN, COMPLEX, UNKNOWN_SIZE, *NOT_FINITE}


def _is_loose(signature: str) -> bool:
    return signature.startswith("~")


def share_exact_signature(one: Cause, other: Cause) -> bool:
    return not all(map(_is_loose, set(one.signatures) & set(other.signatures)))


def explains(report: Cause, failure: Failure) -> bool:
    """Say whether `failure`, not yet minimized, can be counted as a hit of `report`."""
    shared = set(report.signatures) & set(signatures(failure))
    if not all(map(_is_loose, shared)):
        return True
    return (
        bool(shared)
        and (failure.kind, failure.symptom_in_words) == (report.kind, report.symptom)
        and not failure.errors
        and failure.target in (report.targets if isinstance(report, Report) else [report.target])
        and set(failure.backends) <= set(report.backends)
        and set(report.trigger) <= failure.traits
    )


def first_suspect(cause: Cause) -> str:
    return "".join(f"{each.file}:{each.function}" for each in cause.suspects[:1])


def _needs(cause: Cause) -> set[Trait]:
    """Return the trigger less what one cause's minima differ in: values, sizes and most data."""
    # One piece of code reads `input_axes` and `output_axes`, or a `mask` and a `keras_mask`.
    nouns = {Trait.given(x.aspect.rpartition("_")[2]) for x in cause.trigger if x.is_given}
    # Without a reduction, a loss only shows what its function has computed.
    return nouns - {Trait.given("reduction")} | _TELLING & set(cause.trigger)


def _have_swapped_suspects(one: Cause, other: Cause) -> bool:
    """Two minima of one failure can put the same few functions in another order."""
    mine, theirs = (
        [(x.file, x.function) for x in each.suspects[:TELLING_SUSPECTS]] for each in (one, other)
    )
    is_alike = (one.target, one.oracle, _needs(one)) == (other.target, other.oracle, _needs(other))
    return is_alike and one.symptom != Symptom.ERROR and mine[0] in theirs and theirs[0] in mine


def _have_one_place(one: Cause, other: Cause) -> bool:
    are_siblings = stem(one.target) == stem(other.target)
    if not (one.suspects and other.suspects):  # Nothing was located.
        return are_siblings
    # An even split has the suspects of whichever side was followed, so its API says more.
    if one.undecided and other.undecided:
        are_related = are_siblings or bool(
            _needs(one) and set(one.signatures) & set(other.signatures)
        )
    else:
        is_alike = (one.kind, one.symptom) == (other.kind, other.symptom)
        are_related = bool(one.undecided or other.undecided) and are_siblings and is_alike
    return (
        first_suspect(one) == first_suspect(other)
        or are_related
        or _have_swapped_suspects(one, other)
    )


def same_cause(one: Cause, other: Cause) -> bool:
    """Compare two minimized findings: by signature first, and then by suspect and trigger."""
    if share_exact_signature(one, other):
        return True
    if one.is_a_script or other.is_a_script:  # Nothing is known of what triggers it.
        return False
    are_siblings = stem(one.target) == stem(other.target)
    same_place = _have_one_place(one, other)
    if one.is_family and one.family == other.family:
        return same_place and one.kind == other.kind
    if any(each.is_family or each.category or each.validity == "invalid" for each in (one, other)):
        return False
    if same_place and one.title == other.title:  # No reader could tell them apart.
        return True
    if set(SCALAR_WEIGHTS.values()).intersection(one.signatures, other.signatures):
        return True
    mine, theirs = _needs(one), _needs(other)
    if set(one.backends).isdisjoint(other.backends):
        # A case that nobody has thought of breaks each backend in its own code and its own way.
        return are_siblings and mine == theirs and (bool(mine) or one.kind == other.kind)
    # With other sizes, or through a wrapper, the same fault can need one more argument to show.
    # Any trigger adds to an empty one, so that takes more evidence. Errors have their messages.
    is_alike = (one.kind, one.symptom) == (other.kind, other.symptom)
    is_as_wide = set(one.backends) == set(other.backends) and one.symptom != Symptom.ERROR
    is_variant = is_alike and bool((mine and theirs) or is_as_wide)
    return same_place and (mine == theirs or (is_variant and (mine < theirs or theirs < mine)))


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
    """Return `report` with what `other`, which has the same cause, adds to it."""

    def union(field: str) -> list[str]:
        return list(dict.fromkeys([*getattr(report, field), *getattr(other, field)]))

    changes: dict[str, object] = {
        name: union(name) for name in ("targets", "signatures", "aliases")
    }
    changes["hits"] = report.hits + other.hits
    if not report.is_a_script and (report.case, report.oracle, report.kind) == (
        other.case,
        other.oracle,
        other.kind,
    ):
        changes["backends"] = union("backends")
    is_marked = other.status in MARKED and other.has_later_mark(report)
    if report.status in ("new", "flaky") and is_marked:
        changes |= {"status": other.status, "marked": other.marked}
    if report.status in ("new", "fixed") and other.status == "regressed":
        changes |= {"status": other.status}
    return report.model_copy(update=changes | _annotations_of_both(report, other))
