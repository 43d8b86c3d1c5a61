"""Predictions, labels and sample weights, as losses and metrics share them.

Everything follows from `y_pred`, so that a training case can pin it to a layer's output.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kerasfuzz.corpus.data import Array, array, with_data
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Shape, Tensor, Value
from kerasfuzz.fuzz.declaration import (
    FLOAT,
    Axis,
    Context,
    Domain,
    Either,
    OneOf,
    Range,
    Real,
    Structured,
    T,
    When,
)
from kerasfuzz.fuzz.declaration.ranges import FINITE, Values

# The names of the axes of `y_pred`, by its rank.
_AXES = ("", "B", "B C", "B T C", "B T T2 C", "B T T2 T3 C")
CLASS_SHAPES = ("B C", "B T C", "B T C", "B T T2 C")
ANY_SHAPES = ("B C", "B T C", "B T C", "B T T2 C", "B 1", "B T 1", "B T 1", "B")
LABEL_DTYPES = (*FLOAT, "int32", "int32", "int64", "uint8")
ID_DTYPES = ("int32", "int64", "float32", "float32", "uint8")


class Lenient(T):
    """Keras casts and broadcasts these freely, so only a size foreign to `y_pred` is invalid."""

    def judge(self, value: Value, c: Context) -> Label:
        label = super().judge(value, c)
        if label.validity != "invalid" or label.aspect == "values":
            return label
        is_foreign = label.aspect != "dtype" and not set(value.shape) <= {1, *c.y_pred.shape}
        return label if is_foreign else Label("unknown", label.aspect)


def class_axis(c: Context) -> int:
    return int(range(c.y_pred.rank)[-1 if c.axis is None else c.axis])


def class_count(c: Context) -> int:
    return int(c.y_pred.shape[class_axis(c)])


def axes(c: Context) -> list[str]:
    """Return the names of the axes of `y_pred`."""
    names = _AXES[c.y_pred.rank].split()
    return [*names[:-1], "1"] if names[1:] and c.y_pred.shape[-1] == 1 else names


def sample_axes(c: Context) -> list[str]:
    """Return those that are left once the class axis is reduced."""
    return [name for axis, name in enumerate(axes(c)) if axis != class_axis(c)]


def broadcastable(names: Sequence[str]) -> str:
    return " ".join(f"{name}?" for name in names)


def _draw_one_hot(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    scores = rng.random(shape)
    return np.asarray(scores == scores.max(class_axis(c), keepdims=True), int)


def _draw_distribution(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    # Few distinct weights, so that ties and exact zeros and ones turn up.
    weights = _draw_one_hot(rng, shape, c) + rng.integers(0, rng.choice([1, 3, 50, 50]), shape)
    return np.asarray(weights / weights.sum(class_axis(c), keepdims=True))


def _is_distribution(data: Array, c: Context) -> bool:
    return bool((data >= 0).all()) and np.allclose(data.sum(class_axis(c)), 1, atol=0.01)


PROBABILITY = Range(0, 1)
BINARY = Range(0, 1, whole=True)
DISTRIBUTION = Structured(_draw_distribution, _is_distribution)
ONE_HOT = Structured(_draw_one_hot, lambda x, c: _is_distribution(x, c) and not (x % 1).any())
SIGNS = Structured(
    lambda rng, shape, c: rng.choice([rng.choice([-1, 0]), 1], shape),
    lambda data, c: set(data.flat) <= {0, 1} or set(data.flat) <= {-1, 1},
)


class ClassIds(Range):
    """Class numbers, some of which may be `ignore_class`."""

    def __init__(self, count: Callable[[Context], int] = class_count, strict: bool = False) -> None:
        super().__init__(0, lambda c: count(c) - 1, whole=True, strict=strict)

    def fill(self, tensor: Tensor, c: Context) -> Tensor:
        tensor = super().fill(tensor, c)
        if c.ignore_class is None or (c.ignore_class < 0 and tensor.dtype == "uint8"):
            return tensor
        ids = [c.ignore_class if c.rng.random() < 0.3 else x for x in array(tensor).flat]
        return with_data(tensor, np.array(ids, int).reshape(tensor.shape))

    def judge(self, tensor: Tensor, c: Context) -> Label:
        data = array(tensor).real.astype(float)
        kept = np.where(data == c.ignore_class, 0, data)
        return super().judge(with_data(replace(tensor, dtype="float32"), kept), c)


def Predictions(values: Values = FINITE, patterns: Sequence[str] = ANY_SHAPES) -> Domain:
    """`y_pred`. It has these `values` unless it holds logits."""
    return When(
        lambda c: Lenient(*patterns, values=FINITE if c.from_logits else values, masked=True)
    )


def Labels(values: Values = FINITE, dtypes: Sequence[str] = LABEL_DTYPES) -> Domain:
    """`y_true` in the shape of `y_pred`."""
    return When(lambda c: Lenient(" ".join(axes(c)), values=values, dtypes=dtypes, mixed=True))


def PairedLabels(values: Values = FINITE, dtypes: Sequence[str] = LABEL_DTYPES) -> Domain:
    """`y_true` in the shape of `y_pred`, give or take a trailing axis of size 1."""

    def choose(c: Context) -> Domain:
        names = axes(c)
        variants = [names, names[:-1]] if names[-1] == "1" else [names, names, [*names, "1"]]
        return Lenient(*map(" ".join, variants), values=values, dtypes=dtypes, mixed=True)

    return When(choose)


def SparseLabels(strict: bool = False) -> Domain:
    """`y_true` as class numbers, with the class axis absent or of size 1."""

    def choose(c: Context) -> Domain:
        kept = [name if name in sample_axes(c) else "1" for name in axes(c)]
        patterns = map(" ".join, (sample_axes(c), kept))
        return Lenient(*patterns, values=ClassIds(strict=strict), dtypes=ID_DTYPES, mixed=True)

    return When(choose)


def Weights(patterns: Callable[[Context], list[str]], values: Values | None = None) -> Domain:
    """`sample_weight`: a number, or a tensor of rank 0 or in one of `patterns`."""

    def choose(c: Context) -> Domain:
        dtypes = ("float32", "float32", "float16", "int32")
        tensor = Lenient(*patterns(c), "", values=values or Range(0, 4), dtypes=dtypes, mixed=True)
        return Either(*[tensor] * 7, OneOf(2, 1.0))

    return When(choose, chance=0.45)


def _per_sample(c: Context) -> list[str]:
    names = sample_axes(c) or ["B"]
    column = names if ranks_differ(c) and names[1:] else [*names, "1"]
    return [" ".join(names), "B", " ".join(column), broadcastable(names)]


SAMPLE_WEIGHT = Weights(_per_sample)
CLASS_AXIS = Axis("y_pred", first=1, chance=0.35)
IGNORE_CLASS = OneOf(-1, 0, 1, 255)


def ranks_differ(c: Context) -> bool:
    return bool(c.y_true.rank != c.y_pred.rank)


def _is_masked_across_classes(c: Context) -> bool:
    return bool(c.y_pred.keras_mask) and c.axis not in (None, -1, c.y_pred.rank - 1)


UNSURE_OF_PAIRS = {
    "no feature axis": lambda c: c.y_true.rank == c.y_pred.rank == 1,
    "axis of a squeezed tensor": lambda c: ranks_differ(c) and c.axis not in (None, -1),
    "mask over the reduced axis": _is_masked_across_classes,
}
# Every loss class squeezes a trailing axis, but only some functions and metrics do.
_UNSURE_UNLESS_LOSS = {
    **UNSURE_OF_PAIRS,
    "ranks differ": lambda c: ranks_differ(c) and c.api.kind != "loss",
}
UNSURE_OF_CLASSES = {
    "one class": lambda c: class_count(c) < 2,
    "unknown number of classes": lambda c: c.y_pred.symbolic_shape[class_axis(c)] is None,
    "mask over the class axis": _is_masked_across_classes,
}


def task(y_pred: Domain, y_true: Domain, unsure: Any = _UNSURE_UNLESS_LOSS) -> dict[str, Any]:
    """Return the parts of a declaration for one value a sample, reduced over the class axis."""
    return {
        "y_pred": y_pred,
        "axis": CLASS_AXIS,
        "y_true": y_true,
        "sample_weight": SAMPLE_WEIGHT,
        "label_smoothing": Real(0.0, 1.0, below="invalid", above="invalid"),
        "ignore_class": IGNORE_CLASS,
        "unsure": unsure,
    }


SCORES = Predictions(patterns=CLASS_SHAPES)
DISTRIBUTIONS = Predictions(DISTRIBUTION, CLASS_SHAPES)

REGRESSION = task(Predictions(), PairedLabels(), UNSURE_OF_PAIRS)
COUNTS = task(Predictions(Range(0)), PairedLabels(Range(0)))
MARGINS = task(Predictions(), PairedLabels(SIGNS, (*FLOAT, "int32")))
DIVERGENCE = task(Predictions(PROBABILITY), PairedLabels(PROBABILITY))
TWO_CLASSES = task(Predictions(PROBABILITY), PairedLabels(BINARY, (*LABEL_DTYPES, "bool")))
ONE_HOT_SCORES = task(SCORES, Labels(ONE_HOT), UNSURE_OF_CLASSES)
ONE_HOT_CLASSES = task(DISTRIBUTIONS, Labels(ONE_HOT), UNSURE_OF_CLASSES)
SPARSE_CLASSES = task(DISTRIBUTIONS, SparseLabels(strict=True), UNSURE_OF_CLASSES)
