"""What a probe can notice by itself. It is no verdict, only a reason to check the program first."""

from kerasfuzz.corpus.data import dtype_class
from kerasfuzz.corpus.failure import Label, Leaf, Outcome, is_refused_late
from kerasfuzz.fuzz.declaration.target import USER_CODE
from kerasfuzz.fuzz.targets.model_labels import DECLARED_STEPS
from kerasfuzz.triage.signatures import fingerprint, place


def anomaly(outcome: Outcome, label: Label) -> str:
    """Name what is odd in `outcome`, alike for all programs that are odd in the same way."""
    if error := outcome.error:
        if error.is_death:
            return f"{place(error)} | {error.type}"
        if label.validity == "invalid" and is_refused_late(outcome, label):
            return f"{label.rule} | refused late"
        if label.validity == "invalid":
            return "" if error.deliberate else f"{label.rule} | leaked"
        may_be_valid = label.validity == "valid" or label in (USER_CODE, DECLARED_STEPS)
        return f"{place(error)} | {fingerprint(error)}" if may_be_valid else ""
    real = outcome.values["y"]
    misfit = _misfit(outcome.values.get("symbolic", []), real)
    if label.validity == "invalid":
        return f"{label.rule} | accepted | {misfit}"
    if label.validity == "valid" and not misfit and not all(leaf.is_finite for leaf in real):
        return "not finite"
    return misfit


def _misfit(symbolic: list[Leaf], real: list[Leaf]) -> str:
    if not any(leaf.data is None for leaf in symbolic):
        return ""
    if len(symbolic) != len(real):
        return "structure"
    for said, got in zip(symbolic, real, strict=True):
        if not said.fits(got):
            return "shape" if len(said.shape) == len(got.shape) else "rank"
        if not said.has_dtype_of(got):
            return f"{dtype_class(said.dtype)} for {dtype_class(got.dtype)}"
    return ""
