"""Random numbers and initial weights must be as documented."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from kerasfuzz.corpus.data import narrowed
from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.corpus.script import array_literal, literal
from kerasfuzz.fuzz.oracles.claims import Claim, first_broken, with_defaults
from kerasfuzz.fuzz.oracles.comparison import TOLERANCE, coarsest_dtype, difference
from kerasfuzz.fuzz.oracles.definitions import definition
from kerasfuzz.fuzz.oracles.distributions import Distribution, distribution_of, enlarged
from kerasfuzz.fuzz.oracles.oracle import Oracle
from kerasfuzz.fuzz.oracles.seeds import seeding, with_seed
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.values import wrong_value

# It takes a millisecond or so to draw, and shows a standard deviation that is 5% off.
_SAMPLE_SIZE = 20_000
# In standard errors. A normal estimate strays this far once in 1e15, which leaves room for skew.
_MARGIN = 8
# An estimate that a few rare draws decide is not normal. This leaves 100 such draws or more.
_MOST_KURTOSIS = _SAMPLE_SIZE / 100

# Those whose documentation says that they act only in training.
_IDLE_AT_INFERENCE = {
    f"keras.layers.{name}"
    for name in (
        *("Dropout", "AlphaDropout", "GaussianDropout", "GaussianNoise"),
        *("SpatialDropout1D", "SpatialDropout2D", "SpatialDropout3D"),
        *("RandomBrightness", "RandomContrast", "RandomErasing", "RandomFlip"),
        *("RandomRotation", "RandomTranslation", "RandomZoom"),
    )
}


def _requested(trial: Trial) -> Leaf:
    given = with_defaults(trial.call)
    if like := given.get("x") or given.get("inputs"):
        return Leaf(like.shape, like.dtype)
    logits, floatx = given.get("logits"), trial.program.settings.get("floatx", "float32")
    shape = (logits.shape[0], given["num_samples"]) if logits else tuple(given["shape"])
    return Leaf(shape, narrowed(given["dtype"] or floatx))


def shape_and_dtype(trial: Trial) -> list[Failure]:
    if not trial.is_one_call or trial.api.family not in ("random", "initializers"):
        return []
    requested = _requested(trial)

    def inspect(backend: str) -> Failure | None:
        if not (found := difference(trial.result(backend), [requested], dtypes=True)):
            return None
        failure = wrong_value(trial, backend, found, trial.script, "documented")
        return replace(failure, headline=f"returns the wrong {found.symptom}")

    return trial.merged(map(inspect, trial.sound), trial.sound)


def _written(value: Any) -> str:
    data = np.array([float(f"{x:.6g}") for x in np.ravel(value)]).reshape(np.shape(value))
    return array_literal(data) if data.ndim else literal(float(data))


def _within_range(law: Distribution, tolerance: float, sample: str) -> Claim:
    def beyond(bound: Any, sign: int) -> str:
        return _written(bound * (1 + sign * np.sign(bound) * tolerance))

    upper = f"y < {_written(law.high)}" if law.excludes_high else f"y <= {beyond(law.high, 1)}"
    is_open = law.excludes_high or np.all(np.isinf(law.high))
    interval = f"[{_written(law.low)}, {_written(law.high)}{')' if is_open else ']'}"
    return Claim(
        "0",
        actual=f"np.sum(~(np.isfinite(y) & ({beyond(law.low, -1)} <= y) & ({upper})))",
        subject=f"{sample}, the number of values outside {interval}",
        headline="draws values outside its range",
    )


def _claims(law: Distribution, tolerance: float, sample: str) -> Iterator[Claim]:
    """Elements may differ in their parameters, so the moments are averages over all of them.

    The mean comes last, since its margin holds only if the standard deviation is right.
    """
    yield _within_range(law, tolerance, sample)
    variance, fourth = np.mean(law.variance), np.mean(law.kurtosis * np.square(law.variance))
    if fourth > _MOST_KURTOSIS * variance**2:
        return
    rounding = tolerance * (np.abs(law.mean).max() + np.sqrt(variance))
    error = np.sqrt((fourth / variance - variance) / _SAMPLE_SIZE) / 2 if variance else 0.0
    yield Claim(
        _written(np.sqrt(variance)),
        actual=f"np.std(y - {_written(law.mean)})" if np.ndim(law.mean) else "y.std()",
        subject=f"{sample}, the standard deviation",
        headline="draws values with the wrong standard deviation",
        slack=rounding + _MARGIN * error,
    )
    yield Claim(
        _written(np.mean(law.mean)),
        actual="y.mean()",
        subject=f"{sample}, the mean",
        headline="draws values with the wrong mean",
        slack=rounding + _MARGIN * np.sqrt(variance / _SAMPLE_SIZE),
    )


def distribution(trial: Trial) -> list[Failure]:
    """The call is made again for a large sample, with a seed so that a rare value repeats."""
    if not (trial.is_one_call and distribution_of(trial.call)):
        return []
    call = enlarged(trial.call, _SAMPLE_SIZE)
    call = with_seed(call, call.arguments.get("seed") or 0)
    sample, law = trial.variant(call.alone()), distribution_of(call)
    assert law
    tolerance = TOLERANCE[coarsest_dtype(trial.program)]
    claims = list(_claims(law, tolerance, f"In a sample of shape {_requested(sample).shape}"))
    return trial.on_each(lambda backend: first_broken(trial, backend, claims, on=sample))


def idle_at_inference(trial: Trial) -> list[Failure]:
    if not (trial.is_one_call and trial.api.name in _IDLE_AT_INFERENCE):
        return []
    if with_defaults(trial.call)["training"] is not False:
        return []
    name = trial.api.call[0].name
    is_dict = isinstance(trial.call.args[name], dict)
    claim = Claim(f"{{{name}{'[images]' * is_dict}}}", headline="changes its input at inference")
    part = '["images"]' * is_dict
    failures = (first_broken(trial, each, [claim], part=part) for each in trial.sound)
    return trial.merged(failures, trial.sound)


ORACLES = [
    Oracle(shape_and_dtype, "equivalent calls"),
    Oracle(definition, "equivalent calls"),
    Oracle(idle_at_inference, "equivalent calls"),
    Oracle(distribution, "equivalent calls"),
    Oracle(seeding, "equivalent calls", is_costly=True),
]
