"""Core ops: conversion, slicing, scattering, rearranging and control flow."""

import random
import re
from collections.abc import Callable

import numpy as np

from kerasfuzz.corpus.backends import JAX
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.corpus.traits import ZERO
from kerasfuzz.corpus.values import Shape, Tensor, Value
from kerasfuzz.fuzz.declaration import (
    BOOL,
    FLOAT,
    NUMBER,
    Axis,
    Context,
    Custom,
    Data,
    Domain,
    Either,
    Family,
    Func,
    Int,
    Many,
    OneOf,
    Range,
    Seq,
    Structured,
    T,
    When,
)
from kerasfuzz.fuzz.targets.differences import (
    BRANCH_AT_ZERO,
    NO_DERIVATIVE,
    STOPPED_GRADIENT,
    WIDTH_OF_A_TYPE,
    has,
    is_all_zero,
    of_gradients,
)
from kerasfuzz.fuzz.targets.ops.operands import Lenient

ops = Family("keras.ops")

EVERY = (*NUMBER, *BOOL)
INDEX = ("int32", "int64")
ANY = T("*S", dtypes=EVERY)
ARRAY = T("*S", rank=(1, 4), dtypes=EVERY)
DTYPE = OneOf(*FLOAT, "int32", "int16", "int8", "uint8", "bool", wrong=["real"])
# Casting a value that the new dtype cannot hold is undefined.
CASTABLE = T(dtypes=EVERY, values=Range(lambda c: 0 if c.dtype == "uint8" else -100, 100))

ops("dtype is_tensor shape", x=ANY)
ops("stop_gradient", variable=ANY)
ops("cast", dtype=DTYPE, x=CASTABLE)
ops("saturate_cast", dtype=DTYPE, x=ANY)
ops(
    "convert_to_tensor",
    dtype=DTYPE.given(0.6),
    x=Either(CASTABLE, OneOf(True, 3, 1.5, [1, 2], (0.5, 2), [[1.0], [2.5]], [True, False])),
    sparse=OneOf(False),
    ragged=OneOf(False),
)
ops(
    "unstack",
    x=T("*D", rank=(1, 5), dtypes=EVERY),
    axis=Axis(),
    num=Int(lambda c: c.D[c.axis], lambda c: c.D[c.axis], above="invalid"),
)


def _per_axis(low: int, limits: Callable[[Context], Shape], outside: bool | None) -> Domain:
    """A whole number from `low` to the limit of each axis. `outside` judges larger ones."""

    def holds(numbers: Value, c: Context) -> bool | None:
        if len(numbers) != len(limits(c)):
            return False
        if any(type(number) is not int or number < low for number in numbers):
            return None
        return bool(np.less_equal(numbers, limits(c)).all()) or outside

    return Custom(
        lambda rng, c: rng.choice([list, tuple])(rng.randint(low, n) for n in limits(c)),
        holds,
        lambda c: [[*limits(c), low], [n + 1 for n in limits(c)]],
    )


def _indices_below(sizes: Callable[[Context], Shape]) -> Structured:
    """Rows of indices into the leading axes."""
    return Structured(
        lambda rng, shape, c: rng.integers(0, sizes(c)[: shape[-1]], shape),
        lambda x, c: ((x >= 0) & (x < sizes(c)[: x.shape[-1]])).all(),
    )


def _room(c: Context) -> Shape:
    inner = c.shape or c.updates.shape
    return tuple(size - taken for size, taken in zip(c.S, inner, strict=True))


START_TENSOR = Data(
    lambda c: [len(c.S)],
    dtypes=INDEX,
    values=_indices_below(lambda c: tuple(n + 1 for n in _room(c))),
)


def _starts(c: Context) -> Domain:
    """Judge a tensor and a list each by its own domain."""
    listed = _per_axis(0, _room, outside=None)
    given = c.arguments.get("start_indices")
    if given is None:
        return START_TENSOR if c.rng.random() < 0.3 else listed
    return listed if isinstance(given, list | tuple) else START_TENSOR


ops("slice", inputs=ARRAY, shape=_per_axis(1, lambda c: c.S, None), start_indices=When(_starts))
ops(
    "slice_update",
    inputs=ARRAY,
    updates=When(lambda c: Data("*T", rank=len(c.S), dtypes=[c.inputs.dtype], largest=2)),
    start_indices=When(
        lambda c: _per_axis(0, _room, outside=False) if min(_room(c)) >= 0 else OneOf(None)
    ),
    rules={"updates fit the input": lambda c: min(_room(c)) >= 0},
)


def _scattered(shape: Callable[[Context], Shape]) -> Domain:
    def rows(c: Context) -> Domain:
        depths = range(len(shape(c)), 0, -1)
        return T(*(f"*T {n}" for n in depths), rank=2, dtypes=INDEX, values=_indices_below(shape))

    return When(rows)


def _writes_twice(c: Context) -> bool:
    rows = array(c.indices)
    return c.reduction is None and len(np.unique(rows, axis=0)) < len(rows)


def _slices(shape: Shape, c: Context) -> str:
    return " ".join(["*T", *map(str, shape[c.indices.shape[-1] :])])


ops(
    "scatter",
    shape=Seq(Int(1, 4, below="unknown"), (1, 3)),
    indices=_scattered(lambda c: c.shape),
    values=When(lambda c: Data(_slices(c.shape, c), dtypes=NUMBER)),
)
ops(
    "scatter_update",
    inputs=Data("*S", rank=(1, 4), dtypes=(*FLOAT, "int32")),
    indices=_scattered(lambda c: c.S),
    updates=When(lambda c: Data(_slices(c.S, c), dtypes=[c.inputs.dtype])),
    reduction=OneOf("add", "max", "min", "mul", wrong=["mean"]).given(0.6),
    unsure={"either update may win": _writes_twice},
)


def _rearrangement(rng: random.Random, c: Context) -> str:
    names = list("abcdefgh"[: c.tensor.rank])
    shuffled = rng.sample(names, len(names))
    start = rng.randrange(len(names))
    if rng.random() < 0.6:
        stop = rng.randint(start + 1, len(names))
        shuffled[start:stop] = [f"({' '.join(shuffled[start:stop])})"]
    return f"{' '.join(names)} -> {' '.join(shuffled)}"


def _is_rearrangement(pattern: Value, c: Context) -> bool | None:
    if not re.fullmatch(r"[a-z ]+->( [a-z]| \([a-z ]+\))+", pattern):
        return None
    before, after = (sorted(re.findall("[a-z]+", side)) for side in pattern.split("->"))
    return before == after and len(set(before)) == len(before) == c.tensor.rank


ops(
    "rearrange",
    tensor=ARRAY,
    pattern=Custom(_rearrangement, _is_rearrangement, lambda c: ["a b -> a", "a b -> b a"]),
)

SAME_SHAPE = Func("keras.ops.sin", "keras.ops.square", "keras.ops.negative", "keras.ops.relu")
UNARY = Either(SAME_SHAPE, Func("keras.ops.sum", "keras.ops.ravel", "keras.ops.isfinite"))
ASSOCIATIVE = Func("keras.ops.add", "keras.ops.multiply", "keras.ops.maximum")
BATCH = Data("B *S")


def _share_a_batch(elements: list[Tensor], c: Context) -> bool:
    """Whether the rest of their shapes fit is up to the function."""
    return len({x.shape[:1] for x in elements}) == 1


ops("map", f=UNARY, xs=BATCH)
ops(
    "vectorized_map",
    elements=Either(BATCH, BATCH, Lenient(Many(BATCH), _share_a_batch)),
    function=When(
        lambda c: Func("keras.ops.stack") if isinstance(c.elements, list | tuple) else UNARY
    ),
)
ops("associative_scan", f=ASSOCIATIVE, elems=Data("*D", rank=(1, 4)), axis=Axis("elems"))
ops(
    "fori_loop",
    lower=Int(-2, 2, below="unknown"),
    upper=Int(0, 4, below="unknown", above="unknown"),
    body_fun=ASSOCIATIVE,
    init_val=Data(dtypes=["int32", "float32"]),
)
ops(
    "switch",
    index=Either(Int(-1, 3, below="valid"), T("", dtypes=INDEX, values=Range(-1, 3, whole=True))),
    branches=Seq(SAME_SHAPE, (1, 3), list),
    operands=Many(Data(), 1).given(1.0),
    rules={"the branches get their operand": lambda c: c.operands},
)
# This loop ends after one turn at most, whatever its data.
ops(
    "while_loop",
    cond=Func("keras.ops.any"),
    body=Func("keras.ops.zeros_like"),
    loop_vars=ANY,
    maximum_iterations=Int(0, 3, below="unknown"),
)

ops.skip("convert_to_numpy", "has no symbolic form, and every case already runs it on its outputs")
ops.skip("cond", "its branches take no arguments, so only closures can be given")
ops.skip("scan", "its function must return a carry and an output, which no Keras op does")
ops.skip("custom_gradient grad", "returns a function, not a tensor")


ops.note("dtype is_tensor", asks_for_the_form=True)
ops.note("dtype", WIDTH_OF_A_TYPE)
ops.note("stop_gradient", of_gradients(STOPPED_GRADIENT, when=is_all_zero))
ops.note("while_loop", of_gradients(BRANCH_AT_ZERO, when=has(ZERO)))
ops.note(
    "while_loop fori_loop",
    NO_DERIVATIVE.covers(
        Symptom.ERROR, oracles=["gradients"], backends=[JAX], says="Reverse-mode different"
    ),
)
