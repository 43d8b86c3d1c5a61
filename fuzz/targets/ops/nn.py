"""Neural network ops: normalization, encodings, losses and attention."""

import numpy as np

from kerasfuzz.corpus.data import Array, array
from kerasfuzz.corpus.failure import Failure, Symptom
from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration import (
    BOOL,
    INT,
    Axis,
    Context,
    Data,
    Domain,
    Family,
    Formula,
    Indices,
    Int,
    Numbers,
    OneOf,
    Range,
    Real,
    Rule,
    Structured,
    T,
    Unsure,
    When,
)
from kerasfuzz.fuzz.targets.arithmetic import LOG_LIKELIHOOD
from kerasfuzz.fuzz.targets.differences import data_of, is_in_output
from kerasfuzz.fuzz.targets.layers import normalization_formulas as normalizing
from kerasfuzz.fuzz.targets.objectives import loss_formulas
from kerasfuzz.fuzz.targets.ops.activations import VECTORS
from kerasfuzz.fuzz.targets.ops.operands import Lenient

ops = Family("keras.ops")


def _normalized_axes(c: Context) -> list[int]:
    return sorted(int(axis) % c.x.rank for axis in np.atleast_1d(c.axis))


def _normalized_shape(c: Context) -> Shape:
    return tuple(c.x.shape[axis] for axis in _normalized_axes(c))


# One factor for all features is no mistake, though nothing promises it.
PER_FEATURE = Lenient(Data(_normalized_shape), lambda value, c: value.size == 1)

ops(
    "batch_normalization",
    x=Data("B *D", rank=(2, 5)),
    axis=Axis(first=1),
    mean=PER_FEATURE,
    variance=Data(_normalized_shape, values=Range(0)),
    offset=PER_FEATURE,
    scale=PER_FEATURE,
)
ops(
    "layer_normalization rms_normalization",
    x=VECTORS,
    axis=Axis(many=True),
    gamma=PER_FEATURE,
    beta=PER_FEATURE,
    scale=PER_FEATURE,
    unsure={
        "scale of inner axes": lambda c: (
            c.scale and _normalized_axes(c)[0] != c.x.rank - c.scale.rank
        )
    },
)
ops("normalize", x=VECTORS, axis=Axis(many=True), order=Int(1, 4))
ops(
    "moments",
    x=VECTORS,
    axes=Axis(many=True),
    synchronized=Unsure(OneOf(True), chance=0.05),  # Only TensorFlow has it.
)

LABELS = Range(0, lambda c: c.num_classes - 1, whole=True)
ENCODING = {
    "num_classes": When(lambda c: Int(1, 6), needed=True),
    "dtype": OneOf("float32", "float16", "bfloat16", "int32", "uint8", "bool", wrong=["real"]),
    "sparse": Unsure(OneOf(True), chance=0.05),
}
ops("one_hot", x=T("*S", rank=(0, 4), dtypes=INT, values=LABELS), axis=Axis(extra=1), **ENCODING)
ops(
    "multi_hot",
    inputs=Data("B T", "T", "B T *S", dtypes=INT, values=LABELS),
    axis=Axis("inputs", extra=1, chance=0.3),
    unsure={"classes are not last": lambda c: c.axis not in (-1, c.inputs.rank)},
    **ENCODING,
)


def _distributions(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    weights = rng.uniform(0.05, 1.0, shape)
    if rng.random() < 0.3:
        weights = (weights == weights.max(c.axis, keepdims=True)).astype(float)
    return np.asarray(weights / weights.sum(c.axis, keepdims=True))


UNIT = Range(0, 1)
DISTRIBUTIONS = Structured(
    _distributions, lambda x, c: (x >= 0).all() and np.allclose(x.sum(c.axis), 1, atol=0.01)
)


def _scores(pattern: str, c: Context) -> Domain:
    return Data(pattern, rank=(1, 5), values=Range() if c.from_logits else DISTRIBUTIONS)


def _scores_of_labels(c: Context) -> Domain:
    sizes = [f"T{axis}" for axis in range(c.target.rank)]
    sizes.insert(c.axis % (len(sizes) + 1), "C")
    return _scores(" ".join(sizes), c)


ops(
    "binary_crossentropy",
    target=Data("*S", values=UNIT),
    output=When(lambda c: Data("*S", values=Range() if c.from_logits else UNIT)),
)
ops(
    "categorical_crossentropy",
    target=Data("*S", rank=(1, 5), values=DISTRIBUTIONS),
    axis=Axis("target", chance=0.4),
    output=When(lambda c: _scores("*S", c)),
)
ops(
    "sparse_categorical_crossentropy",
    target=Data("T0", "", "T0 T1", "T0 T1 T2", dtypes=INT, values=Indices(lambda c: c.C)),
    axis=Axis("target", extra=1, chance=0.4),
    output=When(_scores_of_labels),
)
ops(
    "psnr",
    x1=Data("*S", values=UNIT),
    x2=Data("*S", values=UNIT),
    max_val=OneOf(1.0, 2.0, 255, 255.0),
)
ops("polar", abs_=Data(dtypes=["float32"], values=Range(0)), angle=Data(dtypes=["float32"]))

INDEX = ("int32", "int64")
LOGITS = Data("B T C", largest=7)
MASK_INDEX = Int(0, lambda c: c.C - 1, below="unknown", above="invalid")
FRAME_COUNTS = Data("B", dtypes=INDEX, values=Range(1, lambda c: c.T, whole=True))
NOT_BLANK = Structured(
    lambda rng, shape, c: (c.mask_index + rng.integers(1, max(c.C, 2), shape)) % c.C,
    lambda x, c: ((x >= 0) & (x < c.C) & (x != c.mask_index)).all(),
)


def _lacks_frames(c: Context) -> bool:
    """Each label may need a blank after it. Without room for that, the loss may be infinite."""
    labels, frames = (array(c[name]) for name in ("target_length", "output_length"))
    return bool((frames < 2 * labels - 1).any())


ops(
    "ctc_loss",
    output=LOGITS,
    mask_index=MASK_INDEX,
    target=Data("B L", dtypes=INDEX, values=NOT_BLANK, largest=3),
    target_length=Data("B", dtypes=INDEX, values=Range(1, lambda c: c.L, whole=True)),
    output_length=Data(
        "B", dtypes=INDEX, values=Range(lambda c: min(c.T, 2 * c.L - 1), lambda c: c.T, whole=True)
    ),
    unsure={"too few frames": _lacks_frames},
)
ops(
    "ctc_decode",
    inputs=LOGITS,
    sequence_lengths=FRAME_COUNTS,
    strategy=OneOf("beam_search", "beam_search", "greedy", wrong=["beam"]).given(0.6),
    beam_width=Int(1, 6).given(0.8),
    top_paths=Int(1, 3),
    mask_index=MASK_INDEX,
    unsure={
        "no class but the blank": lambda c: c.C == 1,
        "more paths than there may be": lambda c: c.top_paths > min(c.beam_width, c.C),
    },
)


def _masks_a_whole_row(c: Context) -> bool:
    if c.mask is None:
        return False
    causal = np.tri(c.Tq, c.Tv, 0 if c.is_causal else c.Tv, dtype=bool)
    return not (array(c.mask) & causal).any(-1).all()


ops(
    "dot_product_attention",
    query=Data("B Tq N H", largest=4),
    key=Data("B Tv N H", "B Tv 1 H", "B Tv K H", largest=4),
    value=When(lambda c: Data(f"B Tv {c.key.shape[2]} H")),
    bias=Data("B N Tq Tv", broadcast=True),
    mask=Data("B N Tq Tv", broadcast=True, dtypes=BOOL),
    scale=Real(0.1, 2.0),
    flash_attention=OneOf(False),
    attn_logits_soft_cap=Unsure(Real(1.0, 5.0), chance=0.03),
    rules={"key heads divide query heads": lambda c: c.N % c.key.shape[2] == 0},
    unsure={"a query attends to nothing": _masks_a_whole_row},
)


def psnr(x1: Numbers, x2: Numbers, max_val: float) -> Numbers:
    return 10 * np.log10(max_val**2 / np.mean((x1 - x2) ** 2))


def _has_tied_paths(failure: Failure) -> bool:
    logits = data_of(failure)["inputs"]
    is_a_search = failure.call.args.get("strategy") == "beam_search"
    return is_a_search and len(set(logits.flat)) < logits.size


_TIES = Rule("ties", "Which of several equally likely paths a beam search keeps is unspecified.")
_PATHS_FIRST = Rule(
    "paths-before-batch",
    "`ctc_decode` documents that its paths are the first axis, and the batch the second.",
)

for name, formula in {
    "batch_normalization": Formula(normalizing.by_given_moments, normalizing.scaled),
    "layer_normalization": Formula(normalizing.standardized, normalizing.scaled_by_gamma),
    "rms_normalization": Formula(normalizing.by_rms, normalizing.scaled),
    "normalize": Formula(normalizing.normalize),
    "moments": Formula(normalizing.moments),
    "psnr": Formula(psnr),
}.items():
    ops.note(name, reference=formula)
for name, formula in {
    "binary_crossentropy": Formula(loss_formulas.binary_entropies),
    "categorical_crossentropy": Formula(loss_formulas.categorical_crossentropy),
    "sparse_categorical_crossentropy": Formula(
        loss_formulas.one_hot, loss_formulas.categorical_crossentropy
    ),
    "ctc_loss": Formula(loss_formulas.ctc_loss),
}.items():
    ops.note(name, reference=formula, bounds=LOG_LIKELIHOOD)
ops.note(
    "ctc_decode",
    _TIES.covers(Symptom.VALUE, oracles=["values"], when=_has_tied_paths),
    _PATHS_FIRST.covers(Symptom.SHAPE, oracles=["batch_size"], when=lambda x: is_in_output(x, 0)),
)
