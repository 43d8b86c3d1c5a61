"""The promises that a check reports on: whom each is for, and how it is usually kept."""

from typing import NamedTuple

from kerasfuzz.corpus.api import Api
from kerasfuzz.fuzz.oracles.table import ORACLES
from kerasfuzz.fuzz.targets.example import REFUSALS_OF_A_CLASS
from kerasfuzz.triage.report import Report

_OF_TENSORS = "layer loss metric activation"
_OF_WEIGHTS = "optimizer schedule regularizer constraint"


class Property(NamedTuple):
    roles: str
    why_unchecked: str
    fix: str
    # Whether people break it on purpose now and then.
    may_be_meant: bool = False


# Equivalent calls rest on what Keras means by `axis` or `data_format`; the user may mean more.
PROPERTIES = {
    "runs": Property(
        f"{_OF_TENSORS} {_OF_WEIGHTS} initializer callback",
        "it runs on no backend",
        "Use `keras.ops` in the place of one backend's functions and tensor methods.",
    ),
    "backends agree": Property(
        f"{_OF_TENSORS} {_OF_WEIGHTS} initializer callback",
        "it runs on only one backend",
        "Compute with `keras.ops` alone, and change no input in place.",
    ),
    "shapes": Property(
        "layer schedule initializer regularizer constraint",
        "the symbolic call gives no shape",
        "Let `compute_output_shape` or `compute_output_spec` say what `call` returns.",
    ),
    "masks": Property(
        "layer",
        "it needs a float input of rank 3 or more",
        "Return the mask from `compute_mask`, and keep masked values out of other positions.",
    ),
    "inference": Property("layer", "it is stateful, or refuses `training`", "", may_be_meant=True),
    "randomness": Property(
        "layer",
        "it draws no random numbers",
        "Pass a `keras.random.SeedGenerator` as the seed: a whole number gives the same each time.",
        may_be_meant=True,
    ),
    "mixed precision": Property(
        "layer",
        "its dtype is fixed",
        "Cast constants and results to `self.compute_dtype`.",
        may_be_meant=True,
    ),
    "sample weights": Property(
        "loss",
        "it needs several samples, and predictions of rank 2 or more",
        "Reduce over every axis but the first, as in `ops.mean(errors, axis=-1)`.",
        may_be_meant=True,
    ),
    "reset": Property(
        "metric", "no case exercised it", "Set every variable back in `reset_state`."
    ),
    "gradients": Property(
        "layer loss activation regularizer",
        "it needs float32 in and out, on torch, jax or tensorflow",
        "Stay in `keras.ops`, and add an epsilon under each root, norm and logarithm.",
    ),
    "save and load": Property(
        f"layer loss metric {_OF_WEIGHTS} initializer",
        "no case exercised it",
        "Return every argument of the constructor from `get_config`.",
    ),
    "compiled": Property(
        f"{_OF_TENSORS} {_OF_WEIGHTS}",
        "nothing of it can be traced or built into a model",
        "A traced tensor has no value: use `ops.cond` or `ops.where` for `if`, and no NumPy.",
    ),
    "short batch": Property(
        "layer loss metric",
        "its inputs share no batch axis",
        "Take the batch size from `ops.shape(x)[0]`, and keep the samples apart.",
    ),
    "training": Property(
        "layer",
        "it needs one float output with a batch axis",
        "Let `call` take any batch size, and `training=True`, under a trace.",
    ),
}
# A function has no config and no state.
_OF_OBJECTS = ("save and load", "reset")


def properties_of(api: Api) -> list[str]:
    own = (name for name, each in PROPERTIES.items() if api.role in each.roles.split())
    return [name for name in own if api.kind != "function" or name not in _OF_OBJECTS]


def usual_fix(report: Report) -> str:
    raised = "".join(each.error.traceback for each in report.results.values() if each.error)
    refusals = (x for at, x in REFUSALS_OF_A_CLASS.items() if at in raised)
    oracle, known = ORACLES.get(report.oracle), PROPERTIES.get(report.category or "")
    return next(refusals, "") or (oracle.fix if oracle else "") or (known.fix if known else "")
