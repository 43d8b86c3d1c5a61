"""What must hold for any one result, whatever the other backends give."""

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import (
    coarsest_dtype,
    difference,
    scale,
    shapes,
    summary,
)
from kerasfuzz.fuzz.oracles.references import comparable, invariant
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.values import wrong_value

# Half precision may be this far from float32, relative to the largest value, before it counts.
_HALF_TOLERANCE = 0.3
_EXTREME = {"nan", "infinite", "large", "tiny"}


def inputs_unchanged(trial: Trial) -> list[Failure]:
    if invariant(trial.api):
        return []

    def inspect(backend: str) -> Failure | None:
        for tensor in trial.inputs:
            before = [Leaf(tensor.shape, tensor.dtype, array(tensor))]
            after = trial.plain(backend).values[tensor.code]
            if tensor.dtype != "string" and (found := difference(after, before)):
                return trial.failure(
                    "wrong-value",
                    backend,
                    "input overwritten",
                    actual=f"After the call, `{tensor.code}` is {summary(after)}.",
                    expected=f"`{tensor.code}` is still {summary(before)}.",
                    script=comparable(trial.program, trial.catalog),
                    assertion=found.assertion(tensor.code),
                )
        return None

    return trial.merged(map(inspect, trial.sound), trial.sound)


def _first_not_finite(leaves: list[Leaf]) -> Leaf | None:
    return next((x for x in leaves if not x.is_finite), None)


def finite(trial: Trial) -> list[Failure]:
    """Finite input gives finite output where float64 does, and from any layer, loss or metric."""
    is_half = coarsest_dtype(trial.program) != "float32"
    if (
        is_half
        or trial.program.has_data_flow
        or trial.float_data_traits & {"nan", "infinite"}
        or invariant(trial.api)
    ):
        return []

    def inspect(backend: str) -> Failure | None:
        if not (leaf := _first_not_finite(trial.result(backend))):
            return None
        wide = precision.in_float64(
            trial, backend, lambda program: comparable(program, trial.catalog)
        )
        exact = wide.values.get("y", [])
        if exact and not _first_not_finite(exact):
            if max((scale(x.numbers) for x in exact if x.is_inexact), default=0) > 1e30:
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
            script=comparable(trial.program, trial.catalog),
            assertion=f"assert np.isfinite(keras.ops.convert_to_numpy(y{leaf.path})).all(), y",
        )

    return trial.merged(map(inspect, trial.sound), trial.sound)


def half_precision(trial: Trial) -> list[Failure]:
    """On moderate data float16 must be near float32, unless the program is ill-conditioned."""
    if (
        coarsest_dtype(trial.program) != "float16"
        or trial.float_data_traits & _EXTREME
        or trial.is_random
        or trial.program.has_data_flow
    ):
        return []
    single = precision.widened(trial.program, "float32")

    def inspect(backend: str) -> Failure | None:
        def result_of(program: Program) -> list[Leaf]:
            return trial.run(comparable(program, trial.catalog), backend).values.get("y", [])

        half, exact = trial.result(backend), result_of(single)
        if not exact or not all(x.is_inexact for x in exact) or _first_not_finite(exact):
            return None
        if shapes(half) != shapes(exact):
            return None  # The op reinterprets bytes, as `view` does.
        largest = max(scale(leaf.numbers) for leaf in exact)
        slack = _HALF_TOLERANCE * max(largest, 1.0)
        if largest > 1e3 or not difference(half, exact, slack=slack):
            return None
        slack += 8 * precision.distance(exact, result_of(precision.nudged(single, "float16")))
        if not (found := difference(half, exact, slack=slack)):
            return None
        script = comparable(trial.program, trial.catalog)
        return wrong_value(trial, backend, found, script, "the same call gives in float32")

    return [] if invariant(trial.api) else trial.on_each(inspect)
