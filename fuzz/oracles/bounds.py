"""How far a result may stray where nothing says exactly what it is."""

from dataclasses import replace

import numpy as np

from kerasfuzz.corpus.failure import Symptom
from kerasfuzz.corpus.traits import FAR_FROM_ONE, NOT_FINITE
from kerasfuzz.fuzz.declaration import Bounds
from kerasfuzz.fuzz.oracles import rounding
from kerasfuzz.fuzz.oracles.comparison import TOLERANCE, difference, scale, shapes
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Holds
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, plain, shown
from kerasfuzz.fuzz.oracles.trial import Trial

# Half precision may be this far from float32, relative to the largest value, before it counts.
_HALF_TOLERANCE = 0.3
# Near the end of float16's range, any sum on the way may overflow.
_LARGEST_HALF = 1e3


@oracle("backends agree")
def half_precision(trial: Trial) -> Relations:
    """On moderate data float16 must be near float32, unless the program is ill-conditioned."""
    if trial.precision != "float16" or trial.program.has_data_flow:
        return
    if not trial.has_one_answer:
        yield Skip("its result is not unique")
        return
    single = trial.variant(rounding.widened(trial.program, "float32"))

    def test(exact: Leaves, look: Look) -> Breach | None:
        half = look(plain(trial))
        # An op such as `view` reinterprets bytes, and so gives another shape.
        if shapes(half) != shapes(exact) or not all(x.is_inexact and x.is_finite for x in exact):
            return None
        largest = max((scale(leaf.numbers) for leaf in exact), default=0)
        slack = _HALF_TOLERANCE * max(largest, 1.0)
        if largest > _LARGEST_HALF or not difference(half, exact, slack=slack):
            return None
        moved = look(plain(trial.variant(rounding.nudged(single.program, "float16"))))
        found = difference(
            half, exact, slack=slack + rounding.SAFETY * rounding.distance(exact, moved)
        )
        return found and Breach.of(found, "", "the same call gives in float32", "y")

    if not trial.float_data_traits & (NOT_FINITE | FAR_FROM_ONE):
        yield Holds(plain(single), test, must_run=False, repro=shown(trial))


def _outside(result: Leaves, bounds: Bounds, slack: float) -> Breach | None:
    low, high = bounds.low - (0 if bounds.is_sign_exact else slack), bounds.high + slack
    for leaf in result:
        # NaN is outside no range, and infinity is an overflow: other oracles judge those.
        finite = leaf.numbers[np.isfinite(leaf.numbers)]
        if (finite < low).any():
            value, side, beyond = finite.min(), f"below {bounds.low}", f"< {low:g}"
        elif (finite > high).any():
            value, side, beyond = finite.max(), f"above {bounds.high}", f"> {high:g}"
        else:
            continue
        assertion = f"assert not (keras.ops.convert_to_numpy(y{leaf.path}) {beyond}).any(), y"
        actual, expected = f"The result holds {value:.6g}.", f"{bounds.what} is never {side}."
        breach = Breach(Symptom.OUT_OF_RANGE, actual, expected, assertion)
        return replace(breach, headline=f"returns a value {side}")
    return None


@oracle("backends agree", is_of_the_data=True)
def documented_range(trial: Trial) -> Relations:
    bounds, slack = trial.target.record.bounds, TOLERANCE[trial.precision]

    def test(result: Leaves, look: Look) -> Breach | None:
        assert bounds
        return rounding.beyond_rounding(
            lambda noise: _outside(result, bounds, slack + noise), plain(trial), look
        )

    if bounds and trial.program.is_one_api and not trial.float_data_traits & NOT_FINITE:
        yield Holds(plain(trial), test, repro=shown(trial))
