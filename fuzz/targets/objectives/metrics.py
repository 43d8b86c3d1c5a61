"""Metrics. The functions that are also losses are declared with those."""

from kerasfuzz.fuzz.declaration import (
    FLOAT,
    NUMBER,
    Axis,
    Context,
    Domain,
    Either,
    Family,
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
from kerasfuzz.fuzz.targets.objectives import predictions as p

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
