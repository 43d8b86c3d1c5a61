"""Decides whether a failure belongs to a finding, and whether two findings have one cause."""

from corpus.failure import Failure
from triage.report import Report
from triage.signatures import normalized, signatures, stem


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
    if one.is_family or other.is_family or one.validity == "invalid" or other.validity == "invalid":
        return False
    a, b = _essence(one), _essence(other)
    symptoms = {one.symptom, other.symptom}
    same_symptom = one.kind == other.kind and (
        len(symptoms) == 1 or symptoms == {"shape", "structure"}
    )
    same_backends = set(one.backends) == set(other.backends)
    same_oracle = (one.kind, one.oracle) == (other.kind, other.oracle)
    if one.target == other.target and (same_oracle or same_symptom) and one.case == other.case:
        return True
    is_nested = a <= b or b <= a
    if one.target == other.target and same_oracle and is_nested and _errors(one) & _errors(other):
        return True
    if stem(one.target) == stem(other.target) and a and a == b:
        # One defect trips several oracles, or each backend in its own way.
        return same_backends or same_oracle or same_symptom
    if (
        not same_backends
        or not set(one.signatures) & set(other.signatures)
        or one.kind != other.kind
    ):
        return False
    if one.target == other.target:
        return a == b and same_symptom
    if stem(one.target) == stem(other.target):  # Siblings differ in their required arguments.
        return is_nested
    # They share code, but so do many APIs whose faults are their own.
    return same_symptom and a == b and (bool(a) or one.site == other.site)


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
