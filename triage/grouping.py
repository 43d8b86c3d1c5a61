"""Decides whether a failure belongs to a finding, and whether two findings have one cause."""

import re

from corpus.failure import Failure
from corpus.values import Arguments
from triage.report import Report
from triage.signatures import normalized, signatures, stem

# Sizes that do not fit each other, as each backend words it.
_MISFIT = re.compile(r"broadcast|mismatch|[Ii]ncompatible (shapes|types)|must match the size")


def _is_loose(signature: str) -> bool:
    return signature.startswith("~")


def share_exact_signature(one: Report, other: Report) -> bool:
    return not all(map(_is_loose, set(one.signatures) & set(other.signatures)))


def explains(report: Report, failure: Failure) -> bool:
    """Say whether `failure`, not yet minimized, can be counted as a hit of `report`."""
    shared = set(report.signatures) & set(signatures(failure))
    if not all(map(_is_loose, shared)):
        return True
    is_alike = (failure.kind, failure.symptom) == (
        report.kind,
        report.symptom,
    ) and not failure.errors
    return (
        bool(shared)
        and is_alike
        and failure.target in report.targets
        and set(failure.backends) <= set(report.backends)
        and set(report.trigger) <= failure.traits
    )


def _essence(report: Report) -> set[str]:
    """Return the trigger less what one cause's minima differ in by chance: sizes and most data."""
    kept = ("data: nan", "data: infinite")
    telling = (t for t in report.trigger if t in kept or not t.startswith(("shape: ", "data: ")))
    # A mask is a mask, whether it is carried, given, or given in a list.
    return {"mask: given" if t.startswith(("keras_mask: ", "mask: ")) else t for t in telling}


def _errors(report: Report) -> set[str]:
    errors = (report.results[each].error for each in report.backends if each in report.results)
    return {f"{error.type}: {normalized(error.message)}" for error in errors if error}


def same_cause(one: Report, other: Report) -> bool:
    """Compare two minimized findings. A minimal case has only what its cause needs."""
    if share_exact_signature(one, other):
        return True
    if any(each.is_family or each.category or each.validity == "invalid" for each in (one, other)):
        return False
    pair = _Pair(one, other)
    if one.target == other.target:
        return _same_cause_in_one_api(pair)
    if stem(one.target) == stem(other.target):
        return _same_cause_in_siblings(pair)
    # They share code, but so do many APIs whose faults are their own.
    is_telling = bool(_essence(one)) or one.site == other.site
    return pair.look_alike and pair.same_symptom and pair.same_trigger and is_telling


class _Pair:
    """What two findings have in common."""

    def __init__(self, one: Report, other: Report) -> None:
        self.one, self.other = one, other
        a, b = _essence(one), _essence(other)
        symptoms = {one.symptom, other.symptom}
        same_kind = one.kind == other.kind
        self.same_trigger, self.nested_triggers = a == b, a <= b or b <= a
        self.same_symptom = same_kind and (len(symptoms) == 1 or symptoms == {"shape", "structure"})
        self.same_oracle = same_kind and one.oracle == other.oracle
        same_backends = set(one.backends) == set(other.backends)
        self.other_backends = not set(one.backends) & set(other.backends)
        shares_a_signature = bool(set(one.signatures) & set(other.signatures))
        self.look_alike = same_kind and same_backends and shares_a_signature
        both_raise = _errors(one) and _errors(other)
        raise_apart = both_raise and not self.other_backends and not shares_a_signature
        # Every case of an op that takes indices has integers, so those alone tell nothing.
        is_telling = a == b and bool(a - {"dtype: integer"}) and not raise_apart
        # One defect trips several oracles, or each backend in its own way.
        self.is_one_defect = is_telling and (same_backends or self.same_oracle or self.same_symptom)


def _same_cause_in_one_api(pair: _Pair) -> bool:
    one, other = pair.one, pair.other
    if pair.is_one_defect or (one.case == other.case and (pair.same_oracle or pair.same_symptom)):
        return True
    # Where one backend raises, another may go on and give a wrong result.
    raises_or_goes_on = bool(_errors(one)) != bool(_errors(other)) and pair.other_backends
    if one.case == other.case and _essence(one) and raises_or_goes_on:
        return True
    if all(map(_writes_into_its_input, (one, other))):
        return True
    # One line of an API states its symbolic dtype, and one its number of outputs.
    if all(each.kind == "static-dtype" for each in (one, other)):
        return True
    if all((each.kind, each.symptom) == ("static-shape", "structure") for each in (one, other)):
        return True
    if _is_one_symbolic_shape(pair):
        return True
    if _errors(one) and _errors(other):
        if _is_one_misfit(pair) or _only_adds_arguments(pair):
            return True
        same_message = pair.same_oracle and bool(_errors(one) & _errors(other))
        # Code that takes a size of None for a number fails at whichever line uses it first.
        is_none = all("tensor: unknown size" in each.trigger for each in (one, other))
        if is_none and pair.same_oracle and set(one.backends) == set(other.backends):
            return True
        return (same_message and pair.nested_triggers) or (pair.look_alike and pair.same_trigger)
    # A vote can blame other backends from one case to the next, so these need only overlap.
    is_voted = one.witnesses and other.witnesses and not pair.other_backends
    same_culprit = pair.look_alike or (bool(is_voted) and pair.same_oracle)
    same_result = pair.same_symptom or {one.symptom, other.symptom} == {"shape", "value"}
    # With other sizes, the same fault can need one more argument to show.
    is_variant = pair.nested_triggers and bool(_essence(one) and _essence(other))
    # Or it can be reached by either of two arguments, and then shows in the very same way.
    is_variant |= one.actual == other.actual and bool(_essence(one) & _essence(other))
    return same_culprit and same_result and (pair.same_trigger or is_variant)


def _is_one_symbolic_shape(pair: _Pair) -> bool:
    """Any case has required arguments, so which of them shows a wrong shape is down to chance."""

    def optional(report: Report) -> set[str]:
        essence = _essence(report)
        names = {t.partition(":")[0] for t in essence if t.endswith(": given")}
        return {t for t in essence if t.partition(":")[0] in (*names, "tensor", "dtype")}

    is_static = pair.one.kind == "static-shape" and pair.look_alike and pair.same_symptom
    return is_static and optional(pair.one) == optional(pair.other)


def _is_one_misfit(pair: _Pair) -> bool:
    """Code that mixes up axes fails at whichever line first meets two unequal sizes."""
    are_misfits = all(_MISFIT.search(each.actual) for each in (pair.one, pair.other))
    return are_misfits and pair.same_trigger and pair.same_oracle and not pair.other_backends


def _arguments(report: Report) -> Arguments:
    return {name: x for step in report.minimized.steps for name, x in step.args.items()}


def _only_adds_arguments(pair: _Pair) -> bool:
    """If the plainer call already fails there, a further argument only changes the message."""

    def stages(report: Report) -> dict[str, str | None]:
        return {b: result.stage for b, result in report.results.items() if b in report.backends}

    one, other = pair.one, pair.other
    plain, full = sorted(map(_arguments, (one, other)), key=len)
    is_within = len(plain) < len(full) and all(full.get(name) == plain[name] for name in plain)
    return is_within and pair.nested_triggers and pair.same_oracle and stages(one) == stages(other)


def _writes_into_its_input(report: Report) -> bool:
    """The backward pass on torch notices this even where the values stay the same."""
    return report.symptom == "input overwritten" or "in-place operation" in report.actual


def _same_cause_in_siblings(pair: _Pair) -> bool:
    """Siblings differ in their required arguments, so one trigger need only hold the other."""
    return pair.is_one_defect or (pair.look_alike and pair.nested_triggers)


def absorb(report: Report, other: Report) -> Report:
    """Return `report` with what `other`, which has the same cause, adds to it."""

    def union(field: str) -> list[str]:
        return list(dict.fromkeys([*getattr(report, field), *getattr(other, field)]))

    changes: dict[str, object] = {
        name: union(name) for name in ("targets", "signatures", "aliases")
    }
    changes["hits"] = report.hits + other.hits
    if (report.case, report.oracle, report.kind) == (other.case, other.oracle, other.kind):
        changes["backends"] = union("backends")
    if report.status in ("new", "flaky") and other.status in ("filed", "ignored"):
        changes |= {"status": other.status}
    changes |= {name: getattr(report, name) or getattr(other, name) for name in ("url", "reason")}
    return report.model_copy(update=changes)
