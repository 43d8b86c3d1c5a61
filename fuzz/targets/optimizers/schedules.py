"""Learning-rate schedules: as targets, and as the rate of an optimizer."""

from itertools import pairwise

from kerasfuzz.fuzz.declaration import (
    FLAG,
    Custom,
    Data,
    Domain,
    Either,
    Family,
    Formula,
    Instance,
    Int,
    OneOf,
    Range,
    Real,
    Seq,
)
from kerasfuzz.fuzz.targets.optimizers import rates

schedules = Family("keras.optimizers.schedules")
schedules.skip("LearningRateSchedule", "abstract")

# Far above the usual rates, so that a wrong update stands out from the rounding of its variable.
RATE = Real(0.05, 0.9, above="valid")

# Periods are short, so that a few steps get past their ends.
_PERIOD = Int(1, 5).given(1)
_STEP = Either(
    Int(0, 16, below="unknown"),
    Data("", dtypes=("int32", "int64"), values=Range(0, 16, whole=True)),
)
_DECAY = {
    "initial_learning_rate": RATE,
    "decay_steps": _PERIOD,
    "decay_rate": Real(0.1, 1.0).given(1),
    "staircase": FLAG,
}
_ARGUMENTS: dict[str, dict[str, Domain]] = {
    "ExponentialDecay": _DECAY,
    "InverseTimeDecay": _DECAY,
    "PolynomialDecay": {
        "initial_learning_rate": RATE,
        "decay_steps": _PERIOD,
        "end_learning_rate": Real(0.0, 0.05),
        "power": Real(0.5, 3.0),
        "cycle": FLAG,
    },
    "CosineDecay": {
        "initial_learning_rate": RATE,
        "decay_steps": _PERIOD,
        "alpha": Real(0.0, 1.0),
        "warmup_target": RATE.given(0.5),
        "warmup_steps": Int(0, 4, below="unknown").given(0.5),
    },
    "CosineDecayRestarts": {
        "initial_learning_rate": RATE,
        "first_decay_steps": _PERIOD,
        "t_mul": Real(1.0, 3.0),
        "m_mul": Real(0.5, 1.0),
        "alpha": Real(0.0, 1.0),
    },
}


def _boundaries(fewest: int, most: int) -> Domain:
    return Custom(
        lambda rng, c: sorted(rng.sample(range(8), rng.randint(fewest, most))),
        lambda value, c: (
            (fewest <= len(value) <= most and all(0 <= a < b for a, b in pairwise(value))) or None
        ),
    )


for name, arguments in _ARGUMENTS.items():
    schedules(name, step=_STEP, **arguments)
# Its docstring's example warms up from the whole number 0.
schedules(
    "CosineDecay",
    step=_STEP,
    **_ARGUMENTS["CosineDecay"] | {"initial_learning_rate": Either(RATE, RATE, OneOf(0, 0.0))},
)
schedules(
    "PiecewiseConstantDecay",
    step=_STEP,
    boundaries=_boundaries(1, 4),
    values=Seq(RATE, lambda c: len(c.boundaries) + 1, list),
)

SCHEDULE = Either(
    *(Instance(f"{schedules.namespace}.{name}", **each) for name, each in _ARGUMENTS.items()),
    Instance(
        f"{schedules.namespace}.PiecewiseConstantDecay",
        boundaries=_boundaries(2, 2),
        values=Seq(RATE, 3, list).given(1),
    ),
)

schedules.note("ExponentialDecay", reference=Formula(rates.periods, rates.exponential))
schedules.note("InverseTimeDecay", reference=Formula(rates.periods, rates.inverse_time))
schedules.note("PiecewiseConstantDecay", reference=rates.piecewise)
schedules.note("PolynomialDecay", reference=rates.polynomial)
schedules.note("CosineDecay", reference=rates.cosine)
schedules.note("CosineDecayRestarts", reference=rates.cosine_restarts)
