"""Metrics. The functions that are also losses are declared with those."""

import numpy as np

from kerasfuzz.corpus.failure import Failure, Symptom
from kerasfuzz.corpus.traits import CALLED_AGAIN
from kerasfuzz.fuzz.declaration import (
    FLOAT,
    NUMBER,
    Axis,
    Bounds,
    Context,
    Domain,
    Either,
    Family,
    Formula,
    Func,
    Instance,
    Int,
    OneOf,
    Range,
    Real,
    Seq,
    T,
    Unsure,
    When,
)
from kerasfuzz.fuzz.declaration.record import Computation
from kerasfuzz.fuzz.targets.differences import UNDEFINED_STATISTIC, data_of, has, runs_other_kernels
from kerasfuzz.fuzz.targets.objectives import loss_formulas
from kerasfuzz.fuzz.targets.objectives import metric_formulas as formulas
from kerasfuzz.fuzz.targets.objectives import predictions as p
from kerasfuzz.fuzz.targets.objectives.losses import CORRELATION, DISTANCE, PER_SAMPLE

metrics = Family("keras.metrics")
metrics.skip("Metric", "abstract base class")


def _outranks_mask(c: Context) -> bool:
    mask = (c.values or c.y_pred).keras_mask
    return bool(mask and getattr(c.sample_weight, "rank", 0) > mask.rank)


UNSURE_OF_MASK = {"weights of a higher rank than the mask": _outranks_mask}

metrics(
    "Mean Sum",
    values=T("B *S", "B *S", "", rank=(0, 4), dtypes=(*NUMBER, "bool"), masked=True),
    sample_weight=When(
        lambda c: T(
            *(("B *S", "B", "B? *S?", "B *S 1") if c.values.rank else ()),
            "",
            dtypes=NUMBER,
            values=Range(0, 4),
            mixed=True,
        ),
        chance=0.5,
    ),
    unsure=UNSURE_OF_MASK,
)
metrics(
    "MeanMetricWrapper",
    **p.REGRESSION,
    fn=Either(
        Func("keras.losses.mean_squared_error", "keras.losses.huber", "keras.losses.log_cosh"),
        Instance("keras.losses.MeanAbsoluteError", reduction=OneOf(None)),
    ),
)
metrics(
    "MeanSquaredError MeanAbsoluteError MeanAbsolutePercentageError MeanSquaredLogarithmicError "
    "LogCoshError CosineSimilarity",
    **p.REGRESSION,
)
metrics(
    "PearsonCorrelation ConcordanceCorrelation",
    **p.REGRESSION
    | {"axis": Axis("y_pred", first=1, many=True), "sample_weight": p.Weights(lambda c: ["B"])},
)
metrics("pearson_correlation concordance_correlation", **p.REGRESSION)
metrics("Poisson", **p.COUNTS)
metrics("KLDivergence", **p.DIVERGENCE)
metrics("Hinge SquaredHinge", **p.MARGINS)
metrics("BinaryCrossentropy", **p.TWO_CLASSES)
metrics("CategoricalCrossentropy", **p.ONE_HOT_CLASSES)
metrics("SparseCategoricalCrossentropy", **p.SPARSE_CLASSES)
metrics("CategoricalHinge CategoricalAccuracy categorical_accuracy", **p.ONE_HOT_SCORES)
metrics(
    "SparseCategoricalAccuracy sparse_categorical_accuracy",
    **p.task(p.SCORES, p.SparseLabels(), p.UNSURE_OF_CLASSES),
)

TOP_K = Int(1, p.class_count, below="unknown", above="unknown")
UNSURE_OF_K = {**p.UNSURE_OF_CLASSES, "k exceeds the classes": lambda c: c.k > p.class_count(c)}
RANKED_IDS = p.Lenient("B C", "B T C", dtypes=p.ID_DTYPES, values=Range(0, 6, whole=True))

metrics(
    "TopKCategoricalAccuracy top_k_categorical_accuracy",
    **p.task(p.SCORES, p.Labels(p.ONE_HOT), UNSURE_OF_K),
    k=TOP_K.given(0.9),
)
metrics(
    "SparseTopKCategoricalAccuracy sparse_top_k_categorical_accuracy",
    **p.task(
        When(lambda c: RANKED_IDS if c.from_sorted_ids else p.SCORES), p.SparseLabels(), UNSURE_OF_K
    ),
    k=TOP_K.given(0.9),
)


def _per_element(c: Context) -> list[str]:
    """Weights have the rank of `y_true`, or are one a sample or time step, as `fit` gives them."""
    names = [*p.axes(c), "1"][: c.y_true.rank]
    return [" ".join(names), p.broadcastable(names), " ".join(p.sample_axes(c))]


ELEMENT_WEIGHT = p.Weights(_per_element)
BINARY_LABELS = p.PairedLabels(p.BINARY, (*p.LABEL_DTYPES, "bool"))
THRESHOLD = Real(0.0, 1.0, below="invalid", above="invalid")
# Evenly spaced thresholds are counted by another algorithm.
THRESHOLDS = Either(Seq(THRESHOLD, (1, 4), list), OneOf([0.0, 0.5, 1.0], [0.25, 0.5, 0.75]))
CONFUSION = {
    # Predictions that are already thresholded are probabilities too.
    "y_pred": Either(
        *[p.Predictions(p.PROBABILITY)] * 5,
        p.Lenient(*p.ANY_SHAPES, dtypes=("bool", "int32"), values=p.BINARY),
    ),
    "y_true": BINARY_LABELS,
    "sample_weight": ELEMENT_WEIGHT,
}

metrics(
    "RootMeanSquaredError",
    y_pred=p.Predictions(),
    y_true=p.PairedLabels(),
    sample_weight=ELEMENT_WEIGHT,
)
metrics(
    "Accuracy",
    y_pred=p.Lenient(*p.ANY_SHAPES, dtypes=NUMBER, masked=True),
    y_true=p.PairedLabels(Range(0, 3, whole=True)),
    sample_weight=ELEMENT_WEIGHT,
    unsure=UNSURE_OF_MASK,
)
metrics(
    "BinaryAccuracy binary_accuracy", **CONFUSION, threshold=Real(0.0, 1.0), unsure=UNSURE_OF_MASK
)
metrics(
    "TruePositives TrueNegatives FalsePositives FalseNegatives Precision Recall "
    "PrecisionAtRecall RecallAtPrecision SensitivityAtSpecificity SpecificityAtSensitivity",
    **CONFUSION,
    **dict.fromkeys(("recall", "precision", "sensitivity", "specificity"), THRESHOLD),
    thresholds=Either(THRESHOLD, THRESHOLDS, Seq(THRESHOLD, (1, 3))).given(0.6),
    num_thresholds=Int(1, 9).given(0.6),
    top_k=TOP_K,
    class_id=Int(0, lambda c: p.class_count(c) - 1, above="invalid"),
    unsure={
        "no class axis": lambda c: (
            (c.top_k, c.class_id) != (None, None) and (c.y_pred.rank < 2 or p.ranks_differ(c))
        )
    },
)
metrics(
    "AUC",
    y_pred=When(lambda c: p.Predictions(p.PROBABILITY, ["B C"] if c.multi_label else p.ANY_SHAPES)),
    y_true=BINARY_LABELS,
    sample_weight=ELEMENT_WEIGHT,
    num_thresholds=When(lambda c: Int(2, 9, below="unknown" if c.thresholds else "invalid"), 0.6),
    curve=Either(OneOf("ROC", "PR", "PR", wrong=["DET"]), OneOf("PR"), Unsure(OneOf("PRGAIN"))),
    summation_method=OneOf("interpolation", "minoring", "majoring", wrong=["trapezoid"]),
    thresholds=THRESHOLDS,
    num_labels=When(
        lambda c: (
            Int(p.class_count, p.class_count, below="unknown", above="invalid")
            if c.multi_label
            else OneOf(None, wrong=[2])
        )
    ),
    label_weights=Seq(Real(0.0, 3.0), p.class_count, list),
    unsure={
        "no label axis": lambda c: (
            (c.multi_label or c.label_weights) and (c.y_pred.rank != 2 or c.y_true.rank > 2)
        )
    },
)

TABLE_WEIGHT = p.Weights(lambda c: ["B", "B 1", p.broadcastable(p.axes(c))])

metrics(
    "F1Score FBetaScore",
    y_pred=T("B C", values=p.PROBABILITY, masked=True),
    y_true=p.Labels(p.BINARY),
    sample_weight=TABLE_WEIGHT,
    average=OneOf("micro", "macro", "weighted", wrong=["samples"]).given(0.6),
    beta=Either(Real(0.1, 3.0), OneOf(2.0, wrong=[0.0, -1.0])),
    threshold=Either(Real(0.05, 1.0, above="invalid"), OneOf(0.5, wrong=[-0.5])),
)
metrics(
    "R2Score",
    y_pred=p.Predictions(patterns=["B C", "B C", "B 1", "B"]),
    y_true=p.PairedLabels(),
    sample_weight=TABLE_WEIGHT,
    class_aggregation=OneOf(None, "uniform_average", "variance_weighted_average", wrong=["mean"]),
    num_regressors=Int(0, 3),
    unsure=p.UNSURE_OF_PAIRS,
)


def _pixel_axes(c: Context) -> list[str]:
    return p.sample_axes(c) if c.sparse_y_pred is False else p.axes(c)


def _segmentation_labels(c: Context) -> Domain:
    """The one-hot metrics have no `sparse_y_true`."""
    names = _pixel_axes(c)
    if c.sparse_y_true:
        ids = p.ClassIds(lambda c: c.num_classes, strict=True)
        return p.Lenient(" ".join(names), dtypes=p.ID_DTYPES, values=ids, mixed=True)
    names.insert(range(len(names) + 1)[c.axis], "num_classes")
    return p.Lenient(" ".join(names), dtypes=FLOAT, values=p.PROBABILITY, mixed=True)


# The confusion matrix holds integers, and Keras warns that it truncates other weights.
PIXEL_WEIGHT = p.Weights(
    lambda c: [" ".join(_pixel_axes(c)), p.broadcastable(_pixel_axes(c))], Range(0, 4, whole=True)
)
PREDICTED_IDS = p.Lenient(
    *p.ANY_SHAPES, dtypes=p.ID_DTYPES, values=Range(0, lambda c: c.num_classes - 1, whole=True)
)

metrics(
    "IoU MeanIoU OneHotIoU OneHotMeanIoU",
    y_pred=When(lambda c: PREDICTED_IDS if c.sparse_y_pred else p.SCORES),
    axis=Axis(lambda c: c.y_pred.rank + c.sparse_y_pred, first=1, chance=0.35),
    num_classes=When(
        lambda c: Int(2, 5, "unknown") if c.sparse_y_pred else OneOf(p.class_count(c))
    ),
    y_true=When(_segmentation_labels),
    sample_weight=PIXEL_WEIGHT,
    target_class_ids=Seq(Int(0, lambda c: c.num_classes - 1, "unknown", "invalid"), (1, 3), list),
    ignore_class=p.IGNORE_CLASS,
)
metrics(
    "BinaryIoU",
    y_pred=p.Predictions(),
    y_true=p.PairedLabels(p.BINARY),
    sample_weight=PIXEL_WEIGHT,
    target_class_ids=OneOf([0], [1], [0, 1], (1,), wrong=[[2]]),
    threshold=Real(-1.0, 1.0),
)


def _mean_of(*per_sample: Computation) -> Formula:
    weighting = loss_formulas.counted, formulas.weighted_where_counted
    return Formula(*per_sample, *weighting, total=formulas.weighted_mean)


def _note_per_sample(names: str, bounds: Bounds, *per_sample: Computation) -> None:
    of_class, _, of_function = names.partition(" ")
    metrics.note(of_class, reference=_mean_of(*per_sample), bounds=bounds)
    metrics.note(of_function, reference=Formula(*per_sample), bounds=bounds)


def _correlates_a_constant(failure: Failure) -> bool:
    pair = [data_of(failure)[name].astype(float) for name in ("y_true", "y_pred")]
    axis = tuple(np.ravel(failure.call.arguments.get("axis", -1)))
    low, high = sorted(x.ndim for x in pair)
    rank = min(high, max(low, 2))  # Keras evens out ranks by a last axis of size 1.
    varies = all(np.ptp(x.reshape((*x.shape, 1)[:rank]), axis).all() for x in pair)
    return runs_other_kernels(failure) and not varies


def _has_constant_labels(failure: Failure) -> bool:
    return not np.ptp(data_of(failure)["y_true"].astype(float), axis=0).all()


# A metric that has the name of a loss is the mean of that loss.
for names, (bounds, *functions) in PER_SAMPLE.items():
    if f"keras.metrics.{(name := names.split()[0])}" in metrics.records:
        metrics.note(name, reference=_mean_of(*functions), bounds=bounds)
metrics.note("CosineSimilarity", reference=_mean_of(loss_formulas.cosine))
metrics.note(
    "LogCoshError", reference=_mean_of(loss_formulas.log_cosh), bounds=Bounds("This loss", 0)
)

_ACCURACY, _SCORE = Bounds("An accuracy", 0, 1), Bounds("This score", 0, 1)
_OF_ONE_HOT = formulas.class_ids, formulas.top_k_accuracy
_note_per_sample("Accuracy", _ACCURACY, formulas.accuracy)
_note_per_sample("BinaryAccuracy binary_accuracy", _ACCURACY, formulas.binary_accuracy)
for names in (
    "CategoricalAccuracy categorical_accuracy",
    "TopKCategoricalAccuracy top_k_categorical_accuracy",
):
    _note_per_sample(names, _ACCURACY, *_OF_ONE_HOT)
    _note_per_sample(f"Sparse{names.replace(' ', ' sparse_')}", _ACCURACY, formulas.top_k_accuracy)
_note_per_sample(
    "PearsonCorrelation pearson_correlation", CORRELATION, formulas.pearson_correlation
)
_note_per_sample(
    "ConcordanceCorrelation concordance_correlation", CORRELATION, formulas.concordance_correlation
)

metrics.note("Mean", reference=Formula(formulas.weighted, total=formulas.weighted_mean))
metrics.note("Sum", reference=Formula(formulas.weighted, total=formulas.weighted_sum))
metrics.note(
    "RootMeanSquaredError",
    reference=Formula(
        formulas.squared_errors, formulas.weighted, total=(formulas.weighted_mean, formulas.root)
    ),
    bounds=DISTANCE,
)
metrics.note(
    "R2Score",
    UNDEFINED_STATISTIC.covers(Symptom.VALUE, oracles=["jit"], when=_has_constant_labels),
    reference=Formula(formulas.weighted_pairs, total=formulas.r2_score),
)
metrics.note(
    "PearsonCorrelation pearson_correlation",
    UNDEFINED_STATISTIC.covers(Symptom.VALUE, Symptom.NOT_FINITE, when=_correlates_a_constant),
)
metrics.note(  # The data of a later call is not at hand.
    "PearsonCorrelation",
    UNDEFINED_STATISTIC.covers(Symptom.NOT_FINITE, oracles=["finite"], when=has(CALLED_AGAIN)),
)


def _of_confusion(name: str, bounds: Bounds, cuts: Computation, total: Computation) -> None:
    metrics.note(name, reference=Formula(cuts, formulas.confusion, total=total), bounds=bounds)


_COUNT, _GIVEN, _EVEN = Bounds("A count", 0), formulas.given_thresholds, formulas.even_thresholds
_of_confusion("TruePositives", _COUNT, _GIVEN, formulas.true_positives)
_of_confusion("FalsePositives", _COUNT, _GIVEN, formulas.false_positives)
_of_confusion("FalseNegatives", _COUNT, _GIVEN, formulas.false_negatives)
_of_confusion("TrueNegatives", _COUNT, _GIVEN, formulas.true_negatives)
_of_confusion("Precision", _SCORE, _GIVEN, formulas.precisions)
_of_confusion("Recall", _SCORE, _GIVEN, formulas.recalls)
_of_confusion("PrecisionAtRecall", _SCORE, _EVEN, formulas.precision_at_recall)
_of_confusion("RecallAtPrecision", _SCORE, _EVEN, formulas.recall_at_precision)
_of_confusion("SensitivityAtSpecificity", _SCORE, _EVEN, formulas.sensitivity_at_specificity)
_of_confusion("SpecificityAtSensitivity", _SCORE, _EVEN, formulas.specificity_at_sensitivity)
_of_confusion("AUC", _SCORE, formulas.curve_thresholds, formulas.area_under_roc)

_F_SCORE = Formula(formulas.confusion_by_class, total=formulas.f_score)
_IOU = Formula(formulas.likeliest, formulas.overlaps, total=formulas.mean_iou)
_BINARY_IOU = Formula(formulas.thresholded, formulas.overlaps, total=formulas.mean_iou)
metrics.note("F1Score FBetaScore", reference=_F_SCORE, bounds=_SCORE)
metrics.note("IoU MeanIoU OneHotIoU OneHotMeanIoU", reference=_IOU, bounds=_SCORE)
metrics.note("BinaryIoU", reference=_BINARY_IOU, bounds=_SCORE)
