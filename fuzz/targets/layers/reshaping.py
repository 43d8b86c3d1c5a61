"""Layers that crop, pad, repeat or rearrange their input."""

import math
import random

from kerasfuzz.corpus.values import Value
from kerasfuzz.fuzz.declaration import (
    BOOL,
    FLOAT,
    NUMBER,
    Context,
    Custom,
    Data,
    Domain,
    Either,
    Family,
    Int,
    Ints,
    OneOf,
    Seq,
    When,
)
from kerasfuzz.fuzz.targets.layers.convolution import per_axis

layers = Family("keras.layers")

ANY_DTYPE = NUMBER + BOOL


def Grid(rank: int) -> Domain:
    return Data("B *S @C", rank=rank + 2, dtypes=NUMBER, largest=6)


def Margins(most: int, rank: int) -> Domain:
    """One amount for all sides, one for each axis, or a pair for each axis."""
    amount = Int(0, most)
    if rank == 1:
        return Either(amount, Seq(amount, 2)).given(0.9)
    return Either(amount, Seq(amount, rank), Seq(Seq(amount, 2), rank)).given(0.9)


def _leaves_something(c: Context) -> bool:
    rank = c.inputs.rank - 2
    margins = [c.cropping] if rank == 1 else per_axis(c.cropping, rank)
    return all(sum(per_axis(pair, 2)) < size for pair, size in zip(margins, c.S, strict=True))


CROPPED = {"cropping leaves something": _leaves_something}

layers(
    "Cropping1D",
    inputs=Data("B *S C", rank=3, dtypes=NUMBER, largest=7),
    cropping=Margins(3, 1),
    rules=CROPPED,
)
layers("Cropping2D", inputs=Grid(2), cropping=Margins(2, 2), rules=CROPPED)
layers("Cropping3D", inputs=Grid(3), cropping=Margins(1, 3), rules=CROPPED)

for rank in (1, 2, 3):
    layers(f"ZeroPadding{rank}D", inputs=Grid(rank), padding=Margins(2, rank))

layers("UpSampling1D", inputs=Data("B S C", dtypes=NUMBER), size=Int(1, 3).given(0.7))
layers(
    "UpSampling2D",
    inputs=When(
        lambda c: Data("B *S @C", rank=4, dtypes=NUMBER if c.interpolation == "nearest" else FLOAT)
    ),
    size=Ints(1, 3, 2).given(0.7),
    interpolation=OneOf(
        "nearest", "bilinear", "bicubic", "lanczos3", "lanczos5", wrong=["cubical"]
    ).given(0.6),
)
layers("UpSampling3D", inputs=Grid(3), size=Ints(1, 2, 3).given(0.7))

layers("Flatten", inputs=Data("B *S @C", "B *S", dtypes=ANY_DTYPE))
layers("RepeatVector", inputs=Data("B S", dtypes=ANY_DTYPE), n=Int(1, 4, below="unknown"))


def _permutation(rng: random.Random, c: Context) -> Value:
    return tuple(rng.sample(range(1, c.inputs.rank), c.inputs.rank - 1))


layers(
    "Permute",
    inputs=Data("B *S", dtypes=ANY_DTYPE),
    dims=Custom(
        _permutation,
        lambda dims, c: sorted(dims) == list(range(1, c.inputs.rank)),
        lambda c: [tuple(range(c.inputs.rank - 1)), (1,) * c.inputs.rank],
    ),
)


def _target_shape(rng: random.Random, c: Context) -> Value:
    sizes, left = [], math.prod(c.S)
    for _ in range(rng.randint(0, 3)):
        sizes.append(rng.choice([n for n in range(1, left + 1) if left % n == 0]))
        left //= sizes[-1]
    sizes.append(rng.choice((left, -1)))
    return tuple(rng.sample(sizes, len(sizes)))


def _holds_a_sample(shape: Value, c: Context) -> bool:
    known, size = [n for n in shape if n != -1], math.prod(c.S)
    if len(shape) - len(known) > 1 or any(n < 1 for n in known):
        return False
    return bool(size % math.prod(known) == 0 if -1 in shape else size == math.prod(known))


layers(
    "Reshape",
    inputs=Data("B *S", dtypes=ANY_DTYPE),
    target_shape=Custom(
        _target_shape,
        _holds_a_sample,
        lambda c: [(-1, -1), (math.prod(c.S) + 1,), (-1, math.prod(c.S) + 1), (-2,)],
    ),
    fixed=lambda c: () if -1 in c.target_shape else ("S",),
)

layers.note("Flatten Permute Reshape", takes="sparse")
