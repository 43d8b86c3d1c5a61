"""`keras.random`, and the domains that it shares with the initializers."""

from functools import partial

import numpy as np

from kerasfuzz.corpus.values import tensors
from kerasfuzz.fuzz.declaration import (
    FLOAT,
    INT,
    NUMBER,
    AnyRank,
    Axis,
    Context,
    Custom,
    Data,
    Domain,
    Either,
    Family,
    Instance,
    Int,
    Numbers,
    OneOf,
    Range,
    Real,
    Seq,
    Unsure,
    When,
)
from kerasfuzz.fuzz.targets.arrays import distributions

family = Family("keras.random")

_SMALL_SEED = Int(0, 9, below="unknown", above="unknown")
# Any of 32 bits, as a hash or another generator gives. NumPy's own `seed` stops there too.
_LARGE_SEED = Either(
    OneOf(2**31 - 1, 2**31, 2**32 - 1, wrong=[0.5]), Int(10, 2**32 - 1, "unknown", "unknown")
)
WHOLE_SEED = Either(_SMALL_SEED, _SMALL_SEED, _LARGE_SEED)
SEED = Either(
    *[WHOLE_SEED] * 5,
    *[Instance("keras.random.SeedGenerator", seed=WHOLE_SEED)] * 2,
    Unsure(OneOf(-1, 2**32, 2**63 - 1)),
).given(0.75)

SIZE = Int(1, 5, below="unknown")
FLOAT_DTYPE = OneOf(*FLOAT)
LOCATION = Real(-3.0, 3.0, below="valid", above="valid").given(0.5)
SPREAD = Real(0.01, 3.0, above="valid").given(0.5)
_CONCENTRATION = Real(0.1, 8.0, above="valid")


def Shape(rank: int | tuple[int, int] = (0, 4)) -> Domain:
    return Either(Seq(SIZE, rank), Seq(SIZE, rank), Seq(SIZE, rank, list))


def _OneOrEach(number: Domain, values: Range) -> Domain:
    """One parameter of a distribution for all elements, or a list or a tensor that broadcasts."""
    dtypes = ("int32", "float32") if values.whole else ("float32",)
    tensor = Data(lambda c: c.shape, values=values, dtypes=dtypes, broadcast=True)

    def choices(c: Context) -> Domain:
        lengths = sorted({1, c.shape[-1]}) if c.shape else []
        return Either(number, tensor, *(Seq(number, n, list) for n in lengths))

    return When(choices)


def _fits_the_inputs(shape: tuple[int | None, ...], c: Context) -> bool | None:
    if len(shape) != c.inputs.rank:
        return None
    return all(size in (None, 1, n) for size, n in zip(shape, c.inputs.shape, strict=True)) or None


def _mixes_precisions(c: Context) -> bool:
    floats = (x for x in tensors(c.arguments).values() if x.is_float)
    return any(x.dtype != (c.dtype or c.settings.get("floatx", "float32")) for x in floats)


MIXED_PRECISIONS = {"a parameter in another dtype": _mixes_precisions}

draws = partial(family, shape=Shape(), dtype=FLOAT_DTYPE, seed=SEED, unsure=MIXED_PRECISIONS)

draws("normal truncated_normal", mean=LOCATION, stddev=SPREAD)
draws(
    "uniform",
    minval=LOCATION,
    maxval=LOCATION,
    dtype=OneOf(*FLOAT, wrong=["int32"]),
    unsure={"an empty range": lambda c: c.minval >= c.maxval},
)
draws(
    "randint",
    minval=When(lambda c: Int(0 if c.dtype == "uint8" else -9, 9, "unknown", "unknown")),
    maxval=When(lambda c: Either(*(Int(c.minval + 1, n, "unknown", "unknown") for n in (12, 127)))),
    dtype=OneOf(*INT, wrong=["float32"]),
)
draws("gamma", alpha=_CONCENTRATION)
draws(
    "beta",
    alpha=_OneOrEach(_CONCENTRATION, Range(0.1, 8.0)),
    beta=_OneOrEach(_CONCENTRATION, Range(0.1, 8.0)),
)
draws(
    "binomial",
    counts=_OneOrEach(Int(0, 40, "unknown", "unknown"), Range(0, 40, whole=True)),
    probabilities=_OneOrEach(Real(0.0, 1.0), Range(0.0, 1.0)),
)
family(
    "categorical",
    logits=Data("B N"),
    num_samples=SIZE,
    dtype=OneOf(*INT),
    seed=SEED,
)
family("shuffle", x=AnyRank(rank=(1, 4), dtypes=(*NUMBER, "bool")), axis=Axis("x"), seed=SEED)
# It has no documentation of its own, so this follows that of the Dropout layer.
family(
    "dropout",
    inputs=AnyRank(rank=(1, 4)),
    rate=Real(0.0, 0.9),
    noise_shape=Custom(
        lambda rng, c: tuple(rng.choice((None, 1, size)) for size in c.inputs.shape),
        _fits_the_inputs,
    ),
    seed=SEED,
)
family.skip("SeedGenerator", "it is fuzzed as the `seed` of the others")


def unchanged(x: Numbers) -> Numbers:
    return x


def in_order(y: Numbers, axis: int) -> Numbers:
    return np.sort(y, axis)


def scaled(inputs: Numbers, rate: float) -> Numbers:
    return inputs / (1 - rate)


def with_the_dropped_put_back(
    y: Numbers, inputs: Numbers, rate: float, noise_shape: Numbers
) -> Numbers:
    shared = tuple(axis for axis, size in enumerate(noise_shape or ()) if size == 1)
    return np.where((y != 0).any(shared, keepdims=True), y, scaled(inputs, rate))


for name in (
    "normal",
    "truncated_normal",
    "uniform",
    "randint",
    "gamma",
    "beta",
    "binomial",
    "categorical",
    "dropout",
):
    family.note(name, distribution=getattr(distributions, name))
family.note("shuffle", reference=unchanged, invariant=in_order)
family.note("dropout", reference=scaled, invariant=with_the_dropped_put_back)
