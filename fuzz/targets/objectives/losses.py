"""Losses, as classes and as functions."""

from functools import partial

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration import (
    Axis,
    Bounds,
    Context,
    Either,
    Family,
    Formula,
    OneOf,
    Range,
    Real,
    Seq,
    Structured,
    T,
    When,
)
from kerasfuzz.fuzz.declaration.record import Computation
from kerasfuzz.fuzz.targets.arithmetic import LOG_LIKELIHOOD
from kerasfuzz.fuzz.targets.objectives import loss_formulas as formulas
from kerasfuzz.fuzz.targets.objectives import predictions as p

family = Family("keras.losses")
family.skip("Loss", "abstract base class")

REDUCTION = OneOf(
    None, "none", "sum", "mean", "sum_over_batch_size", "mean_with_sample_weight", wrong=["auto"]
)
losses = partial(family, reduction=REDUCTION.given(0.6))

losses(
    "MeanSquaredError MeanAbsoluteError MeanAbsolutePercentageError MeanSquaredLogarithmicError "
    "mean_squared_error mean_absolute_error mean_absolute_percentage_error "
    "mean_squared_logarithmic_error LogCosh log_cosh CosineSimilarity cosine_similarity",
    **p.REGRESSION,
)
losses("Huber huber", **p.REGRESSION, delta=Either(Real(0.1, 3.0), OneOf(0.5, wrong=[-1.0])))
losses("Poisson poisson", **p.COUNTS)
losses("KLDivergence kl_divergence", **p.DIVERGENCE)
losses("Hinge SquaredHinge hinge squared_hinge", **p.MARGINS)
losses("CategoricalHinge categorical_hinge", **p.ONE_HOT_SCORES)

FRACTION = Real(0.0, 1.0)
FOCUS = Real(0.0, 4.0)
CLASS_ALPHA = Either(FRACTION, Seq(FRACTION, p.class_count, list))

losses(
    "BinaryCrossentropy BinaryFocalCrossentropy binary_crossentropy binary_focal_crossentropy",
    **p.TWO_CLASSES,
    alpha=FRACTION,
    gamma=FOCUS,
)
losses(
    "CategoricalCrossentropy CategoricalFocalCrossentropy "
    "categorical_crossentropy categorical_focal_crossentropy",
    **p.ONE_HOT_CLASSES,
    alpha=CLASS_ALPHA,
    gamma=FOCUS,
)
losses("SparseCategoricalCrossentropy sparse_categorical_crossentropy", **p.SPARSE_CLASSES)
losses(
    "SparseCategoricalFocalCrossentropy sparse_categorical_focal_crossentropy",
    # A label out of range is documented to give NaN, so it is not refused.
    **p.task(p.DISTRIBUTIONS, p.SparseLabels(), p.UNSURE_OF_CLASSES),
    alpha=CLASS_ALPHA,
    gamma=FOCUS,
)
losses(
    "CategoricalGeneralizedCrossEntropy categorical_generalized_cross_entropy",
    **p.task(p.Predictions(p.DISTRIBUTION, ["B C"]), p.SparseLabels(), p.UNSURE_OF_CLASSES),
    q=Either(Real(0.05, 0.95), OneOf(0.5, wrong=[0.0, 1.5])),
)


def _kept_axes(c: Context) -> list[str]:
    reduced = np.arange(c.y_pred.rank)[np.ravel(c.axis) if c.axis is not None else slice(None)]
    return [" ".join(name for axis, name in enumerate(p.axes(c)) if axis not in reduced)]


losses(
    "Dice Tversky dice tversky",
    y_pred=p.Lenient(*p.ANY_SHAPES, values=p.PROBABILITY),
    axis=Axis("y_pred", first=1, many=True),
    y_true=p.PairedLabels(p.BINARY),
    sample_weight=p.Weights(_kept_axes),
    alpha=FRACTION,
    beta=FRACTION,
    unsure={"ranks differ": lambda c: p.ranks_differ(c) and (c.api.kind != "loss" or c.axis)},
)


def _draw_transcripts(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    lengths = rng.integers(1, (c.T + 1) // 2 + 1, (shape[0], 1))
    return np.where(np.arange(shape[1]) < lengths, rng.integers(1, max(c.C, 2), shape), 0)


def _are_transcripts(labels: Array, c: Context) -> bool:
    """Blanks only pad, and there are frames enough for each label and a blank between repeats."""
    used = labels > 0
    repeats = used[:, 1:] & (labels[:, 1:] == labels[:, :-1])
    return bool(
        np.isin(labels, range(c.C)).all()
        and used[:, 0].all()
        and (used[:, 1:] <= used[:, :-1]).all()
        and (used.sum(1) + repeats.sum(1) <= c.T).all()
    )


losses(
    "CTC ctc",
    y_pred=T("B T C", largest=7),
    y_true=T(
        "B T2",
        dtypes=p.ID_DTYPES,
        values=Structured(_draw_transcripts, _are_transcripts),
        mixed=True,
    ),
    sample_weight=p.Weights(lambda c: ["B"]),
)


def _draw_unit_rows(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    rows = rng.normal(size=shape)
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True))


UNIT_ROWS = Structured(_draw_unit_rows, lambda x, c: np.allclose((x * x).sum(-1), 1, atol=0.02))
IDENTITIES = Range(0, 2, whole=True)

# Circle loss compares the samples with each other, so its first axis is no independent batch.
losses(
    "Circle circle",
    y_pred=p.Lenient("T C", values=UNIT_ROWS, masked=True),
    y_true=p.Lenient("T", dtypes=p.ID_DTYPES, values=IDENTITIES, mixed=True),
    sample_weight=p.Weights(lambda c: ["T"]),
    ref_embeddings=T("T2 C", values=UNIT_ROWS),
    ref_labels=When(
        lambda c: T("T2" if c.ref_embeddings else "T", dtypes=p.ID_DTYPES, values=IDENTITIES),
        chance=0.1,
        needed=lambda c: c.ref_embeddings is not None and c.T2 != c.T,
    ),
    gamma=Real(1.0, 256.0),
    margin=FRACTION,
    unsure={"one feature": lambda c: c.C == 1},
)

DISTANCE = Bounds("A distance", 0, is_sign_exact=True)
_MARGIN = Bounds("A margin loss", 0, is_sign_exact=True)
CORRELATION = Bounds("A correlation", -1, 1)
# These are differences of nearly equal numbers where they are smallest.
_NOT_NEGATIVE = Bounds("This loss", 0)
_SPARSE = formulas.one_hot, formulas.categorical_crossentropy

# By the names of the class and of the function: the bounds, and what gives each sample's loss.
PER_SAMPLE: dict[str, tuple[Bounds | None, *tuple[Computation, ...]]] = {
    "MeanSquaredError mean_squared_error": (DISTANCE, formulas.mean_squared_error),
    "MeanAbsoluteError mean_absolute_error": (DISTANCE, formulas.mean_absolute_error),
    "MeanAbsolutePercentageError mean_absolute_percentage_error": (
        DISTANCE,
        formulas.mean_absolute_percentage_error,
    ),
    "MeanSquaredLogarithmicError mean_squared_logarithmic_error": (
        DISTANCE,
        formulas.mean_squared_logarithmic_error,
    ),
    "LogCosh log_cosh": (_NOT_NEGATIVE, formulas.log_cosh),
    "Huber huber": (DISTANCE, formulas.huber),
    "CosineSimilarity cosine_similarity": (None, formulas.cosine_similarity),
    "Poisson poisson": (None, formulas.poisson),
    "KLDivergence kl_divergence": (None, formulas.kl_divergence),
    "Hinge hinge": (_MARGIN, formulas.hinge),
    "SquaredHinge squared_hinge": (_MARGIN, formulas.squared_hinge),
    "CategoricalHinge categorical_hinge": (_MARGIN, formulas.categorical_hinge),
    "BinaryCrossentropy binary_crossentropy": (LOG_LIKELIHOOD, formulas.binary_crossentropy),
    "BinaryFocalCrossentropy binary_focal_crossentropy": (
        LOG_LIKELIHOOD,
        formulas.binary_crossentropy,
    ),
    "CategoricalCrossentropy categorical_crossentropy": (
        LOG_LIKELIHOOD,
        formulas.categorical_crossentropy,
    ),
    "CategoricalFocalCrossentropy categorical_focal_crossentropy": (
        LOG_LIKELIHOOD,
        formulas.categorical_crossentropy,
    ),
    "SparseCategoricalCrossentropy sparse_categorical_crossentropy": (LOG_LIKELIHOOD, *_SPARSE),
    "SparseCategoricalFocalCrossentropy sparse_categorical_focal_crossentropy": (
        LOG_LIKELIHOOD,
        *_SPARSE,
    ),
    "CategoricalGeneralizedCrossEntropy categorical_generalized_cross_entropy": (
        _NOT_NEGATIVE,
        formulas.one_hot,
        formulas.generalized_cross_entropy,
    ),
    "Dice dice": (_NOT_NEGATIVE, formulas.tversky),
    "Tversky tversky": (_NOT_NEGATIVE, formulas.tversky),
    "CTC ctc": (LOG_LIKELIHOOD, formulas.ctc),
}
for names, (bounds, *functions) in PER_SAMPLE.items():
    of_class, of_function = names.split()
    whole = Formula(*functions, formulas.counted, formulas.reduced)
    family.note(of_class, reference=whole, bounds=bounds)
    family.note(of_function, reference=Formula(*functions), bounds=bounds)
family.note("cosine_similarity", bounds=CORRELATION)
family.note("Circle circle", bounds=_MARGIN)
