"""The range in which a result lies by its definition, whatever the valid input."""

from dataclasses import dataclass, replace

import numpy as np

from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import TOLERANCE, coarsest_dtype
from kerasfuzz.fuzz.oracles.references import comparable
from kerasfuzz.fuzz.oracles.trial import Trial


@dataclass(frozen=True)
class Bounds:
    what: str
    low: float
    high: float = np.inf
    # Rounding may carry a result past a bound, but not past a zero that its sign marks: callers
    # take the root or the logarithm of such a result, or negate it to get a probability.
    is_sign_exact: bool = False


_RANGES = {
    Bounds("A negative log-likelihood", 0, is_sign_exact=True): """
        BinaryCrossentropy binary_crossentropy BinaryFocalCrossentropy binary_focal_crossentropy
        CategoricalCrossentropy categorical_crossentropy
        CategoricalFocalCrossentropy categorical_focal_crossentropy
        SparseCategoricalCrossentropy sparse_categorical_crossentropy
        SparseCategoricalFocalCrossentropy sparse_categorical_focal_crossentropy CTC ctc ctc_loss
    """,
    Bounds("A distance", 0, is_sign_exact=True): """
        MeanSquaredError mean_squared_error MeanAbsoluteError mean_absolute_error Huber huber
        MeanAbsolutePercentageError mean_absolute_percentage_error RootMeanSquaredError
        MeanSquaredLogarithmicError mean_squared_logarithmic_error
    """,
    Bounds("A margin loss", 0, is_sign_exact=True): """
        Hinge hinge SquaredHinge squared_hinge CategoricalHinge categorical_hinge Circle circle
    """,
    # These are differences of nearly equal numbers where they are smallest.
    Bounds("This loss", 0): """
        LogCosh LogCoshError log_cosh Dice dice Tversky tversky
        CategoricalGeneralizedCrossEntropy categorical_generalized_cross_entropy
    """,
    Bounds("A count", 0): "TruePositives TrueNegatives FalsePositives FalseNegatives",
    Bounds("An accuracy", 0, 1): """
        Accuracy BinaryAccuracy binary_accuracy CategoricalAccuracy categorical_accuracy
        SparseCategoricalAccuracy sparse_categorical_accuracy
        TopKCategoricalAccuracy top_k_categorical_accuracy
        SparseTopKCategoricalAccuracy sparse_top_k_categorical_accuracy
    """,
    Bounds("This score", 0, 1): """
        Precision Recall PrecisionAtRecall RecallAtPrecision SensitivityAtSpecificity
        SpecificityAtSensitivity AUC F1Score FBetaScore IoU MeanIoU BinaryIoU OneHotIoU
        OneHotMeanIoU
    """,
    Bounds("A probability", 0, 1, is_sign_exact=True): """
        sigmoid hard_sigmoid sparse_sigmoid softmax Softmax
    """,
    Bounds("A log-probability", -np.inf, 0): "log_sigmoid log_softmax",
    Bounds("A correlation", -1, 1): """
        cosine_similarity pearson_correlation PearsonCorrelation
        concordance_correlation ConcordanceCorrelation
    """,
    Bounds("A component of a unit vector", -1, 1): "UnitNormalization",
}
BOUNDS = {name: bounds for bounds, names in _RANGES.items() for name in names.split()}


def _outside(leaves: list[Leaf], bounds: Bounds, slack: float) -> tuple[Leaf, float, str] | None:
    """Return the first value beyond a bound, with its leaf and the comparison that shows it."""
    low, high = bounds.low - (0 if bounds.is_sign_exact else slack), bounds.high + slack
    for leaf in leaves:
        # NaN is outside no range, and infinity is an overflow: other oracles judge those.
        finite = leaf.numbers[np.isfinite(leaf.numbers)]
        if (finite < low).any():
            return leaf, finite.min(), f"< {low:g}"
        if (finite > high).any():
            return leaf, finite.max(), f"> {high:g}"
    return None


def documented_range(trial: Trial) -> list[Failure]:
    bounds = BOUNDS.get(trial.api.short_name) if trial.api.family != "user" else None
    is_finite = not trial.float_data_traits & {"nan", "infinite"}
    if not (bounds and trial.program.is_one_api and is_finite):
        return []
    slack = TOLERANCE[coarsest_dtype(trial.program)]

    def inspect(backend: str) -> Failure | None:
        result = trial.result(backend)
        if not _outside(result, bounds, slack):
            return None
        if not (found := _outside(result, bounds, slack + precision.noise(trial, backend))):
            trial.excused.add(("rounding", backend))
            return None
        leaf, value, beyond = found
        side = f"below {bounds.low}" if value < bounds.low else f"above {bounds.high}"
        failure = trial.failure(
            "wrong-value",
            backend,
            "out of range",
            actual=f"The result holds {value:.6g}.",
            expected=f"{bounds.what} is never {side}.",
            script=comparable(trial.program, trial.catalog),
            assertion=f"assert not (keras.ops.convert_to_numpy(y{leaf.path}) {beyond}).any(), y",
        )
        return replace(failure, headline=f"returns a value {side}")

    return trial.merged(map(inspect, trial.sound), trial.sound)
