"""Normalization layers."""

from typing import Any

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.traits import IN_TRAINING, Trait
from kerasfuzz.fuzz.declaration import (
    AnyRank,
    Axis,
    Bounds,
    Context,
    Data,
    Domain,
    Either,
    Family,
    Formula,
    Indices,
    Instance,
    Int,
    Mask,
    OneOf,
    Real,
    When,
)
from kerasfuzz.fuzz.declaration.record import Computation
from kerasfuzz.fuzz.targets.differences import STOPPED_GRADIENT, is_in_output, of_gradients
from kerasfuzz.fuzz.targets.layers import normalization_formulas as normalizing
from kerasfuzz.fuzz.targets.vocabulary import ACTIVATION

layers = Family("keras.layers")

FEATURES = AnyRank("B *S C", masked=True, largest=6)
ONE_AXIS = Axis("inputs", first=1)
AXES = Axis("inputs", first=1, many=True)


def _axes(c: Context) -> list[int]:
    return [c.axis] if isinstance(c.axis, int) else list(c.axis)


def _has_unknown_size(c: Context) -> bool:
    return any((c.inputs or c.x).symbolic_shape[axis] is None for axis in _axes(c))


def _groups(c: Context) -> Domain:
    size = min(c.inputs.shape[axis] for axis in _axes(c))
    divisors = [n for n in range(1, size + 1) if size % n == 0]
    others = [n for n in (-2, 0, 32, *range(2, size + 2)) if n not in divisors]
    return OneOf(-1, *divisors, wrong=others)


# The weights take their shape from the normalized axes.
WEIGHTED: dict[str, Any] = {
    "unsure": {"a normalized size is unknown": _has_unknown_size},
    "fixed": lambda c: () if _axes(c) == [-1] else ("S",),
}
CLIPPING = OneOf(
    {"rmax": 1.5, "rmin": 0.7, "dmax": 0.2},
    {"rmax": 2.0},
    {"rmin": 0.5},
    {"dmax": 0.0},
    wrong=[{"rmax": 0.5, "rmin": 2.0}, {"dmax": -1.0}, {"max": 1.0}],
)

layers(
    "BatchNormalization",
    inputs=FEATURES,
    axis=ONE_AXIS,
    mask=Mask("B? *S?"),
    momentum=Real(0.0, 1.0, below="invalid", above="invalid"),
    renorm_clipping=When(lambda c: CLIPPING if c.renorm else OneOf(None)),
    renorm_momentum=Real(0.1, 0.99).given(0.15),
    moving_variance_initializer=OneOf("ones", "zeros").given(0.04),
    synchronized=OneOf(False).given(0.0),  # True is for TensorFlow alone.
    **WEIGHTED,
)
layers(
    "GroupNormalization",
    inputs=FEATURES,
    axis=Either(ONE_AXIS, ONE_AXIS, ONE_AXIS, AXES),
    groups=When(_groups),
    epsilon=Either(Real(1e-5, 0.1), OneOf(1e-3, wrong=[0.0, -1.0])).given(0.15),
    **WEIGHTED,
)
layers("LayerNormalization", inputs=FEATURES, axis=AXES, **WEIGHTED)
layers("RMSNormalization", x=AnyRank("B *S C"), axis=Axis("x", first=1), **WEIGHTED)
layers("UnitNormalization", inputs=FEATURES, axis=AXES)

WITH_KERNEL = {
    "keras.layers.Dense": Data("B *S C"),
    "keras.layers.Conv1D": Data("B S @C"),
    "keras.layers.Conv2D": Data("B *S @C", rank=4),
    "keras.layers.Embedding": AnyRank("B N", dtypes=("int32", "int64"), values=Indices(5)),
}
CONVOLUTION: dict[str, Domain] = {
    "filters": Int(1, 4),
    "kernel_size": Int(1, 3).given(1),
    "padding": OneOf("same").given(1),
}

layers(
    "SpectralNormalization",
    layer=Either(
        Instance("keras.layers.Dense", units=Int(1, 4), activation=ACTIVATION),
        Instance("keras.layers.Conv1D", **CONVOLUTION),
        Instance("keras.layers.Conv2D", **CONVOLUTION),
        Instance("keras.layers.Embedding", input_dim=OneOf(5), output_dim=Int(1, 4).given(1)),
    ),
    inputs=When(lambda c: WITH_KERNEL[c.layer.name]),
    power_iterations=Int(1, 3),
    # The wrapper holds its last axis fixed, even where that is a spatial one.
    fixed=lambda c: ("S",) if c.channels_first else (),
)


def _is_renormalized(failure: Failure) -> bool:
    return is_in_output(failure, 0) and {Trait("renorm", "True"), IN_TRAINING} <= failure.traits


_NORMALIZING: dict[str, Computation] = {
    "BatchNormalization": normalizing.by_batch,
    "GroupNormalization": normalizing.by_groups,
    "LayerNormalization": normalizing.standardized,
    "RMSNormalization": normalizing.by_rms,
}
for name, function in _NORMALIZING.items():
    layers.note(name, reference=Formula(function, normalizing.with_its_weights))
layers.note("BatchNormalization", of_gradients(STOPPED_GRADIENT, when=_is_renormalized))
layers.note(
    "UnitNormalization",
    reference=normalizing.unit_vectors,
    bounds=Bounds("A component of a unit vector", -1, 1),
)
