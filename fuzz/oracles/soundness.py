"""What must hold for any one result, whatever the other backends give."""

import numpy as np

from corpus.data import array
from corpus.failure import Failure, Leaf
from corpus.values import Case
from fuzz.oracles import precision
from fuzz.oracles.comparison import (
    coarsest_dtype,
    difference,
    is_inexact,
    numbers,
    scale,
    shapes,
    summary,
)
from fuzz.oracles.references import comparable, invariant
from fuzz.oracles.trial import Trial
from fuzz.oracles.values import wrong_value

# Half precision may be this far from float32, relative to the largest value, before it counts.
_HALF_TOLERANCE = 0.3
_EXTREME = {"nan", "infinite", "large", "tiny"}


def inputs_unchanged(trial: Trial) -> list[Failure]:
    if invariant(trial.api):
        return []

    def inspect(backend: str) -> Failure | None:
        for address, tensor in trial.inputs.items():
            before = [Leaf(tensor.shape, tensor.dtype, array(tensor, address))]
            after = trial.plain(backend).values[tensor.code]
            if tensor.dtype != "string" and (found := difference(after, before)):
                return trial.failure(
                    "wrong-value",
                    backend,
                    "input overwritten",
                    actual=f"After the call, `{tensor.code}` is {summary(after)}.",
                    expected=f"`{tensor.code}` is still {summary(before)}.",
                    script=comparable(trial.case, trial.api),
                    assertion=found.assertion(tensor.code),
                )
        return None

    return trial.merged(map(inspect, trial.sound), trial.sound)


def _first_not_finite(leaves: list[Leaf]) -> Leaf | None:
    return next((x for x in leaves if is_inexact(x) and not np.isfinite(numbers(x)).all()), None)


def finite(trial: Trial) -> list[Failure]:
    """Finite input gives finite output where float64 does, and from any layer, loss or metric."""
    is_half = coarsest_dtype(trial.case) != "float32"
    if (
        is_half
        or trial.case.chain
        or trial.float_data_traits & {"nan", "infinite"}
        or invariant(trial.api)
    ):
        return []

    def inspect(backend: str) -> Failure | None:
        if not (leaf := _first_not_finite(trial.result(backend))):
            return None
        wide = precision.in_float64(trial, backend, lambda case: comparable(case, trial.api))
        exact = wide.values.get("y", [])
        if exact and not _first_not_finite(exact):
            if max((scale(numbers(x)) for x in exact if is_inexact(x)), default=0) > 1e30:
                return None  # The true result is about to overflow as well.
            symptom, expected = "overflow", f"{summary(exact)}, as the same call gives in float64."
        elif (
            trial.api.family in ("layers", "losses", "metrics")
            and not trial.float_data_traits & _EXTREME
        ):
            symptom, expected = "not finite", "Finite values, since the input is finite and valid."
        else:
            return None
        return trial.failure(
            "wrong-value",
            backend,
            symptom,
            actual=summary([leaf]),
            expected=expected,
            script=comparable(trial.case, trial.api),
            assertion=f"assert np.isfinite(keras.ops.convert_to_numpy(y{leaf.path})).all(), y",
        )

    return trial.merged(map(inspect, trial.sound), trial.sound)


def half_precision(trial: Trial) -> list[Failure]:
    """On moderate data float16 must be near float32, unless the case is ill-conditioned."""
    if (
        coarsest_dtype(trial.case) != "float16"
        or trial.float_data_traits & _EXTREME
        or trial.is_random
    ):
        return []
    single = precision.widened(trial.case, "float32")

    def inspect(backend: str) -> Failure | None:
        def result_of(case: Case) -> list[Leaf]:
            return trial.run(comparable(case, trial.api), backend).values.get("y", [])

        half, exact = trial.result(backend), result_of(single)
        if not exact or not all(map(is_inexact, exact)) or _first_not_finite(exact):
            return None
        if shapes(half) != shapes(exact):
            return None  # The op reinterprets bytes, as `view` does.
        largest = max(scale(numbers(leaf)) for leaf in exact)
        slack = _HALF_TOLERANCE * max(largest, 1.0)
        if largest > 1e3 or not difference(half, exact, slack=slack):
            return None
        slack += 8 * precision.distance(exact, result_of(precision.nudged(single, "float16")))
        if not (found := difference(half, exact, slack=slack)):
            return None
        script = comparable(trial.case, trial.api)
        return wrong_value(trial, backend, found, script, "the same call gives in float32")

    return [] if invariant(trial.api) else trial.on_each(inspect)
