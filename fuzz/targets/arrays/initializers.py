"""Initializers. Each is called with a shape, and perhaps a dtype."""

import random
from functools import partial

import numpy as np

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.values import Tensor, Value
from kerasfuzz.fuzz.declaration import (
    NUMBER,
    AnyRank,
    Context,
    Custom,
    Domain,
    Either,
    Family,
    Maybe,
    Numbers,
    OneOf,
    Range,
    Real,
    Seq,
    When,
)
from kerasfuzz.fuzz.targets.arrays import distributions
from kerasfuzz.fuzz.targets.arrays.draws import (
    FLOAT_DTYPE,
    LOCATION,
    MIXED_PRECISIONS,
    SEED,
    SPREAD,
    WHOLE_SEED,
    Shape,
)

family = Family("keras.initializers")
initializers = partial(family, shape=Shape(), dtype=FLOAT_DTYPE, seed=SEED)


def _or_a_tensor(number: Domain, low: float, high: float) -> Domain:
    tensor = AnyRank(rank=0, dtypes=("float32",), values=Range(low, high))
    return Either(number, number, number, tensor).given(number.chance)


def _scalar(value: Value) -> float:
    return float(array(value) if isinstance(value, Tensor) else value)


def _draw_axes(rng: random.Random, c: Context) -> Value:
    rank = len(c.shape)
    axes = rng.sample(range(rank), min(rank, rng.randint(1, 2)))
    return [axis - rank * rng.randint(0, 1) for axis in axes] or None


def _are_axes(axes: Value, c: Context) -> bool | None:
    rank = len(c.shape)
    is_in_range = all(type(axis) is int and -rank <= axis < rank for axis in axes)
    return (is_in_range and 0 < len({axis % rank for axis in axes}) == len(axes)) or None


def _is_a_kernel(shape: Value, c: Context) -> bool | None:
    """A shorter window than 3 may be all zeros, and one band has no frequency."""
    length, channels, bands = shape
    return ({*map(type, shape)} == {int} and length > 2 and channels == 1 and bands > 1) or None


_LOCATION, _SPREAD = _or_a_tensor(LOCATION, -3.0, 3.0), _or_a_tensor(SPREAD, 0.01, 3.0)
_GAIN = Real(-2.0, 3.0, below="valid", above="valid").given(0.6)
_FANS = dict.fromkeys(("input_axes", "output_axes"), Custom(_draw_axes, _are_axes))

initializers("Zeros Ones", dtype=OneOf(*NUMBER, "bool").given(0.6))
initializers(
    "Constant",
    value=When(lambda c: OneOf(0, 1, 7, 100) if "int" in (c.dtype or "") else LOCATION, 0.9),
    dtype=OneOf(*NUMBER).given(0.6),
)
initializers("Identity", shape=Shape(2), gain=_GAIN)
initializers(
    "STFT",
    shape=Custom(lambda rng, c: (rng.randint(3, 8), 1, rng.randint(2, 6)), _is_a_kernel),
    side=OneOf("real", "imag", "imag", wrong=["both"]),
    window=When(
        lambda c: Maybe(Either(OneOf("hann", "hamming"), Seq(Real(0.1, 1.0), c.shape[0], list))),
        chance=0.6,
    ),
    scaling=OneOf("density", "spectrum", None, wrong=["power"]),
)

initializers(
    "RandomNormal TruncatedNormal", mean=_LOCATION, stddev=_SPREAD, unsure=MIXED_PRECISIONS
)
initializers(
    "RandomUniform",
    minval=_LOCATION,
    maxval=_LOCATION,
    unsure={"an empty range": lambda c: _scalar(c.minval) >= _scalar(c.maxval), **MIXED_PRECISIONS},
)
initializers(
    "VarianceScaling",
    scale=Real(0.1, 4.0, above="valid").given(0.5),
    mode=OneOf("fan_in", "fan_out", "fan_avg", wrong=["fan_sum"]).given(0.6),
    distribution=OneOf("truncated_normal", "untruncated_normal", "uniform", wrong=["beta"]),
    **_FANS,
)
initializers(
    "GlorotNormal GlorotUniform HeNormal HeUniform LecunNormal LecunUniform",
    **_FANS,
    # Only VarianceScaling documents what either means by itself.
    unsure={"axes for one fan": lambda c: (c.input_axes is None) != (c.output_axes is None)},
)
initializers(
    "Orthogonal",
    shape=Shape((2, 4)),
    gain=_GAIN,
    seed=WHOLE_SEED.given(0.75),
)
family.skip("Initializer", "abstract base class")


def zeros(shape: Numbers) -> Numbers:
    return np.zeros(shape)


def constant(shape: Numbers, value: float = 1) -> Numbers:
    return np.full(shape, value, float)


def identity(shape: Numbers, gain: float) -> Numbers:
    return gain * np.eye(int(np.prod(shape[:-1])), shape[-1]).reshape(shape)


def gram_matrix(y: Numbers) -> Numbers:
    """Of the rows or the columns, whichever are fewer."""
    matrix = y.astype(float).reshape(-1, y.shape[-1])
    return matrix @ matrix.T if len(matrix) < y.shape[-1] else matrix.T @ matrix


def stft(
    shape: Numbers, side: str, window: Numbers, scaling: str | None, periodic: bool
) -> Numbers:
    length, _, bands = shape
    angles = -np.pi * np.outer(range(length), range(bands)) / (bands - 1)
    wave = (np.cos if side == "real" else np.sin)(angles)[:, None]
    if window is None:
        return wave
    if isinstance(window, str):
        window = {"hann": np.hanning, "hamming": np.hamming}[window](length + periodic)[:length]
    norm = np.linalg.norm(window, 2 if scaling == "density" else 1) if scaling else 1
    return wave * (np.array(window) / norm)[:, None, None]


family.note("Zeros", reference=zeros)
family.note("Ones Constant", reference=constant)
family.note("Identity", reference=identity)
family.note("Orthogonal", reference=identity, invariant=gram_matrix)
family.note("STFT", reference=stft)
family.note("RandomNormal", distribution=distributions.normal)
family.note("TruncatedNormal", distribution=distributions.truncated_normal)
family.note("RandomUniform", distribution=distributions.uniform)
family.note("VarianceScaling", distribution=distributions.variance_scaling)
for name, scale, mode in (("Glorot", 1, "fan_avg"), ("He", 2, "fan_in"), ("Lecun", 1, "fan_in")):
    family.note(
        f"{name}Normal", distribution=distributions.scaling(scale, mode, "truncated_normal")
    )
    family.note(f"{name}Uniform", distribution=distributions.scaling(scale, mode, "uniform"))
