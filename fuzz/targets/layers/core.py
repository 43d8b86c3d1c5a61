"""Core layers, activation layers and regularization layers."""

import random
from itertools import product
from typing import Any

import numpy as np

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import Failure, Symptom
from kerasfuzz.corpus.values import Arguments, Value, tensors
from kerasfuzz.fuzz.declaration import (
    BOOL,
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
    Func,
    Indices,
    Int,
    Many,
    Mask,
    OneOf,
    Range,
    Real,
    Rule,
    T,
    Unsure,
    When,
)
from kerasfuzz.fuzz.declaration.ranges import Logits
from kerasfuzz.fuzz.targets.arithmetic import PROBABILITY
from kerasfuzz.fuzz.targets.differences import STOPPED_GRADIENT, is_in_output, of_gradients
from kerasfuzz.fuzz.targets.ops import activation_formulas
from kerasfuzz.fuzz.targets.vocabulary import ACTIVATION, QUANTIZATION_CONFIG

layers = Family("keras.layers")

layers.skip("Layer Wrapper", "abstract base")
layers.skip("Input InputLayer", "makes a symbolic tensor and computes nothing")
layers.skip("JaxLayer FlaxLayer TorchModuleWrapper", "wraps code written for one backend")

ANY = AnyRank("B *S", masked=True)
# For layers that act along the last axis, which then must not be the batch.
FEATURES = AnyRank("B *S C", masked=True)

# Projections

LORA: dict[str, Any] = {
    "lora_rank": Int(1, 3, below="unknown").given(0.2),
    "lora_alpha": Int(1, 4, below="unknown").given(0.15),
    "quantize": Unsure(OneOf("int8", "int8", "int4", "float8"), chance=0.1),
    "quantization_config": QUANTIZATION_CONFIG.given(0.08),
    "rules": {
        "LoRA excludes a constraint": lambda c: (
            not (c.lora_rank and (c.kernel_constraint or c.embeddings_constraint))
        )
    },
}

layers("Dense", inputs=Data("B *S C", masked=True), **LORA)
layers(
    "TernaryDense",
    inputs=Data("B *S C", masked=True),
    threshold=Real(0.0, 1.0, below="invalid", above="valid"),
    quantize=Unsure(OneOf("ternary"), chance=0.1),
)

# For each equation: its input, and the letters that `output_shape` sizes ("_" is inferred).
EQUATIONS = {
    "ab,bc->ac": ("B C", "c"),
    "ab,bcd->acd": ("B C", "cd"),
    "ab,cb->ac": ("B C", "c"),
    "abc,cd->abd": ("B T C", "_d"),
    "abc,cd->adb": ("B T C", "d_"),
    "abc,bcd->ad": ("B D C", "d"),
    "abc,cde->abde": ("B T C", "_de"),
    "abc,dce->abde": ("B T C", "_de"),
    "abcd,cde->abe": ("B T D C", "_e"),
    "...x,xy->...y": ("B *S C", "y"),
    "...b,bcd->...cd": ("B *S C", "cd"),
    "...ab,bc->...ac": ("B *S T C", "_c"),
    "ab...,bc->ac...": ("B C *S", "c"),
}


def _einsum_output(c: Context) -> Domain:
    letters = EQUATIONS[c.equation][1]
    shapes = product(*([None] if letter == "_" else range(1, 5) for letter in letters))
    other_ranks = [(2,) * rank for rank in (len(letters) - 1, len(letters) + 1) if rank]
    wrong = [] if "..." in c.equation else other_ranks
    return OneOf(*shapes, *(range(1, 5) if len(letters) == 1 else ()), wrong=wrong)


def _bias_axes(c: Context) -> Domain:
    letters = EQUATIONS[c.equation][1].replace("_", "")
    return OneOf(*letters, letters, letters[::-1], wrong=["z"])


layers(
    "EinsumDense",
    equation=OneOf(*EQUATIONS, wrong=["ab,bc", "ab->ab", "ab,bc->az"]),
    inputs=When(lambda c: Data(EQUATIONS[c.equation][0])),
    output_shape=When(_einsum_output),
    bias_axes=When(_bias_axes, chance=0.6),
    **LORA,
)

TOKENS = AnyRank("B *S", rank=(1, 4), dtypes=INT, values=Indices(lambda c: c.input_dim))

layers(
    "Embedding ReversibleEmbedding",
    input_dim=Int(1, 6),
    output_dim=Int(1, 4),
    inputs=When(lambda c: AnyRank("B *S output_dim") if c.reverse else TOKENS),
    weights=T("input_dim output_dim").given(0.15),
    reverse_dtype=OneOf(*FLOAT).given(0.2),
    logit_soft_cap=Real(0.5, 5.0),
    **LORA,
)

# Layers without weights

EVERYTHING = AnyRank("B *S", dtypes=NUMBER + BOOL, masked=True)

layers(
    "Identity", inputs=Either(EVERYTHING, EVERYTHING, Many(AnyRank("_ *_", dtypes=NUMBER + BOOL)))
)
layers("Masking", inputs=FEATURES, mask_value=OneOf(0.0, 1.0, 2.0, 0, -1.5).given(0.6))

# For each function, keyword arguments that keep the shape of its input.
KEYWORDS: dict[str, list[Value]] = {
    "keras.ops.tanh": [{}],
    "keras.ops.square": [{}],
    "keras.ops.leaky_relu": [{"negative_slope": 0.1}],
    "keras.activations.relu": [{"max_value": 0.5}, {"threshold": 0.3, "negative_slope": 0.5}],
    "keras.activations.softmax": [{"axis": 1}],
}

layers(
    "Lambda",
    function=Func(*KEYWORDS),
    inputs=AnyRank("B *D C", masked=True),
    arguments=When(lambda c: OneOf(*KEYWORDS[c.function.name])),
    output_shape=When(lambda c: OneOf(c.inputs.shape[1:])),
    mask=Mask("B *D").given(0.15),
)

# Activations

NON_NEGATIVE = Real(0.0, 2.0, below="invalid", above="valid").given(0.6)


def _shared_axes(rng: random.Random, c: Context) -> Value:
    axes = range(1, c.inputs.rank)
    return rng.sample(axes, rng.randint(1, len(axes)))


def _are_shareable(axes: Value, c: Context) -> bool | None:
    return all(0 < axis < c.inputs.rank for axis in axes) or None


layers("Activation", inputs=FEATURES, activation=ACTIVATION)
layers("ELU", inputs=ANY, alpha=Real(0.0, 2.0, above="valid").given(0.6))
layers(
    "ReLU LeakyReLU",
    inputs=ANY,
    max_value=Either(NON_NEGATIVE, OneOf(6.0, 6, 1)),
    negative_slope=NON_NEGATIVE,
    threshold=NON_NEGATIVE,
)
layers(
    "PReLU",
    inputs=AnyRank("B *D C", masked=True),
    shared_axes=Custom(_shared_axes, _are_shareable).given(0.6),
    alpha_initializer=OneOf("ones", "random_normal", "zeros"),
)
layers(
    "Softmax",
    inputs=AnyRank("B *S", rank=(2, 8), values=Logits()),
    axis=Either(*[Axis("inputs", first=1, many=True)] * 5, OneOf(0)).given(0.7),
    mask=Data(
        "B *S", broadcast=True, dtypes=("bool", "float32"), values=Range(0, 1, whole=True)
    ).given(0.5),
)

# Regularization


def _noise_shape(rng: random.Random, c: Context) -> Value:
    return tuple(rng.choice((1, size, None)) for size in c.inputs.symbolic_shape)


def _noise_fits(shape: Value, c: Context) -> bool | None:
    sizes = zip(shape, c.inputs.symbolic_shape, strict=False)
    if len(shape) < c.inputs.rank or any(n is None and size not in (1, n) for size, n in sizes):
        return None
    return len(shape) == c.inputs.rank and all(
        size in (1, None, full) for size, full in zip(shape, c.inputs.shape, strict=True)
    )


def _misfit_noise(c: Context) -> list[Value]:
    return [(*c.inputs.shape, 2), (*c.inputs.shape[:-1], c.inputs.shape[-1] + 1)]


NOISE: dict[str, Domain] = {
    "rate": Real(0.0, 1.0, below="invalid", above="invalid"),
    "noise_shape": Custom(_noise_shape, _noise_fits, _misfit_noise),
    "training": OneOf(True, True, True, False).given(0.8),
}

layers(
    "ActivityRegularization",
    inputs=ANY,
    l1=Real(0.0, 1.0),
    l2=Real(0.0, 1.0),
    activity_regularizer=Unsure(OneOf("l1"), chance=0),  # It makes its own from `l1` and `l2`.
)
layers("Dropout", inputs=ANY, **NOISE)
layers(
    "AlphaDropout GaussianDropout",
    inputs=ANY,
    **NOISE,
    unsure={"the noise is infinite": lambda c: c.rate == 1},
)
layers("GaussianNoise", inputs=ANY, stddev=Real(0.0, 1.0, below="invalid"), **NOISE)
layers("SpatialDropout1D", inputs=Data("B S C", masked=True), **NOISE)
layers("SpatialDropout2D", inputs=Data("B *S @C", rank=4, masked=True), **NOISE)
layers("SpatialDropout3D", inputs=Data("B *S @C", rank=5, masked=True), **NOISE)


def _may_misstate_its_shape(failure: Failure) -> bool:
    is_in_doubt = failure.label.subject in ("output_shape", "function", "arguments")
    is_fed_otherwise = failure.label.is_later and failure.label.subject == "inputs"
    return bool(
        failure.call.init.get("output_shape") is not None and (is_in_doubt or is_fed_otherwise)
    )


def _gain(init: Arguments, args: Arguments) -> float:
    """Return the most that an output moves if each element of the kernel moves by 1."""
    (x,) = tensors(args).values()
    if "input_dim" in init and not args.get("reverse"):
        return 1.0  # An embedding looks one element up.
    summed = tuple(range(1, x.rank)) if "equation" in init else ()
    return float(np.abs(array(x).astype(float)).sum(axis=summed or -1).max())


def _moves_by_a_step_at_most(failure: Failure) -> bool:
    init, program = failure.call.init, failure.program.inlined()
    largest_code = {"int8": 127, "int4": 7}.get(str(init.get("quantize")))
    if not (init.get("lora_rank") and largest_code and failure.leaves and program.is_one_api):
        return False
    got, want = (leaf.numbers for leaf in failure.leaves)
    # A script's weights, those of LoRA too, are within a half.
    step = (1 / 2 + (init.get("lora_alpha") or init["lora_rank"]) / 4) / largest_code
    # No activation is steeper than twice its value, or 2.
    slope = 2 * np.abs(want).max(initial=1) if init.get("activation") else 1
    gain = max(_gain(init, each.args) for each in program.calls)
    return bool(np.abs(got - want).max() <= step * gain * slope)


_REQUANTIZED = Rule(
    "lora-requantized",
    "Saving merges LoRA into the kernel and quantizes that anew, which moves it by a step.",
).covers(Symptom.VALUE, oracles=["saved_model"], when=_moves_by_a_step_at_most)
_MISSTATED_SHAPE = Rule(
    "misstated-output-shape",
    "Lambda takes the caller's word for `output_shape`, so a wrong one is the caller's fault.",
).covers(Symptom.SHAPE, Symptom.STRUCTURE, oracles=["static_shape"], when=_may_misstate_its_shape)

layers.note("Dense EinsumDense Embedding ReversibleEmbedding", _REQUANTIZED)
layers.note("Dense", takes="sparse")
layers.note("Embedding", takes="ragged")
layers.note("TernaryDense", of_gradients(STOPPED_GRADIENT, when=lambda x: is_in_output(x, 1)))
layers.note("Lambda", _MISSTATED_SHAPE)
layers.note("ELU", reference=activation_formulas.elu)
layers.note("ReLU", reference=activation_formulas.relu)
layers.note("LeakyReLU", reference=activation_formulas.leaky_relu)
layers.note("Softmax", reference=activation_formulas.softmax, bounds=PROBABILITY)
layers.note(
    """Dropout AlphaDropout GaussianDropout GaussianNoise SpatialDropout1D SpatialDropout2D
    SpatialDropout3D""",
    acts_only_in_training=True,
)
