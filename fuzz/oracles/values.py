"""Values across backends and against a reference, and what must hold for any one result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from corpus.case import Address, Case, Tensor, map_tensors
from corpus.data import INTEGERS, array, with_data
from corpus.failure import Failure, Leaf
from corpus.script import Script
from fuzz.backends import quickest
from fuzz.oracles import precision
from fuzz.oracles.comparison import (
    Difference,
    coarsest_dtype,
    difference,
    is_inexact,
    numbers,
    scale,
    summary,
)
from fuzz.oracles.references import comparable, invariant, namesake, reference_script
from fuzz.oracles.trial import Trial

Results: TypeAlias = dict[str, list[Leaf]]
Differ: TypeAlias = Callable[[Sequence[Leaf], Sequence[Leaf]], Difference | None]

# Half precision may be this far from float32, relative to the largest value, before it counts.
_HALF_TOLERANCE = 0.3
_EXTREME = {"nan", "infinite", "large", "tiny"}


def camps(results: Results, differ: Differ) -> list[list[str]]:
    """Group the backends that agree, the group with the most votes first."""
    groups: list[list[str]] = []
    for backend, result in results.items():
        camp = next((each for each in groups if not differ(result, results[each[0]])), None)
        groups.append([backend]) if camp is None else camp.append(backend)
    return sorted(groups, key=votes, reverse=True)


def votes(camp: list[str]) -> float:
    """The numpy backend borrows much from JAX, so beside it, it only breaks a tie."""
    return len(camp) - 0.5 * ({"jax", "numpy"} <= set(camp))


def _promoted(case: Case, dtypes: tuple[str, ...], to: str) -> Case:
    def wide(address: Address, x: Tensor) -> Tensor:
        return with_data(replace(x, dtype=to), array(x, address)) if x.dtype in dtypes else x

    widened: Case = map_tensors(case, wide)
    return widened


def _shapes(leaves: Sequence[Leaf]) -> list[tuple[int | None, ...]]:
    return [leaf.shape for leaf in leaves]


def _reference(trial: Trial, results: Results) -> list[Leaf] | None:
    """NumPy keeps integer types that Keras promotes, so promoted input may stand in."""
    dtypes = [[leaf.dtype for leaf in each] for each in results.values()]
    like = max(results.values(), key=lambda each: dtypes.count([leaf.dtype for leaf in each]))
    cases = [trial.case, _promoted(trial.case, ("int8", "uint8", "int16"), "int32")]
    if like and is_inexact(like[0]):
        cases.append(_promoted(trial.case, (*INTEGERS, "bool"), "float32"))
    answers = [_namesake_on(trial, case, like) for case in cases]
    # SciPy has quirks of shape too. What Keras declares, and two backends give, stands.
    declared = _shapes(trial.plain(trial.sound[0]).values.get("symbolic", []))
    is_kept = sum(_shapes(each) == declared for each in results.values()) > 1
    return max(
        (answer for answer in answers if answer and (not is_kept or _shapes(answer) == declared)),
        key=lambda answer: sum(not difference(result, answer) for result in results.values()),
        default=None,
    )


def _namesake_on(trial: Trial, case: Case, like: list[Leaf]) -> list[Leaf] | None:
    script = reference_script(case, trial.api)
    leaves = trial.run(script, trial.backends[0]).values.get("y") if script else None
    if not leaves or len(leaves) != len(like):
        return leaves
    if is_inexact(like[0]) and not is_inexact(leaves[0]):
        return None
    # NumPy promotes further than Keras does, and so overflows later.
    with np.errstate(all="ignore"):
        return [
            replace(leaf, data=leaf.data.astype(other.data.dtype))
            if leaf.data is not None
            and other.data is not None
            and is_inexact(leaf) == is_inexact(other)
            else leaf
            for leaf, other in zip(leaves, like, strict=True)
        ]


def values(trial: Trial) -> list[Failure]:
    """Backends must agree with the reference where there is one, and else with each other."""

    def write(case: Case) -> Script:
        return comparable(case, trial.api)

    script = write(trial.case) if invariant(trial.api) else trial.script
    outcomes = {backend: trial.run(script, backend) for backend in trial.sound}
    results = {backend: each.values["y"] for backend, each in outcomes.items() if not each.error}
    if not results:
        return []
    reference = _reference(trial, results)
    dtype, slack = coarsest_dtype(trial.case), 0.0
    # Where there is a symbolic dtype, `static_dtype` can tell which side is wrong.
    has_symbolic = "symbolic" in trial.plain(trial.sound[0]).values

    def differ(actual: Sequence[Leaf], expected: Sequence[Leaf]) -> Difference | None:
        dtypes = not has_symbolic and expected is not reference
        return difference(actual, expected, dtype, slack, dtypes=dtypes, values=not trial.is_random)

    def is_unanimous() -> bool:
        first = reference or next(iter(results.values()))
        return not any(differ(result, first) for result in results.values())

    if is_unanimous():
        return []
    slack = max(precision.noise(trial, camp[0], write) for camp in camps(results, differ))
    if is_unanimous():
        trial.excused["rounding", trial.sound[0]] = 1
        return []
    if reference:
        evidence = f"`{namesake(trial.api)}` gives"
        wrong = {each: differ(result, reference) for each, result in results.items()}
        failures = [
            wrong_value(trial, b, d, write(trial.case), evidence) for b, d in wrong.items() if d
        ]
        return trial.merged(failures, list(results))
    return outvoted(trial, results, differ, lambda _: write(trial.case))


def _has_declared_shape(trial: Trial, result: list[Leaf]) -> bool:
    declared = trial.plain(trial.sound[0]).values.get("symbolic", [])
    return len(declared) == len(result) and all(map(Leaf.fits, declared, result))


def outvoted(
    trial: Trial,
    results: Results,
    differ: Differ,
    script: Callable[[str], Script],
    kind: str = "wrong-value",
) -> list[Failure]:
    """Blame the backends outside the largest camp, or every side of a tie."""
    groups = camps(results, differ)
    is_tie = len(groups) > 1 and votes(groups[0]) == votes(groups[1])
    # A shape that Keras itself declares outweighs any vote.
    as_declared = [camp for camp in groups if _has_declared_shape(trial, results[camp[0]])]
    if len(as_declared) == 1 and kind == "wrong-value":
        groups, is_tie = sorted(groups, key=lambda camp: camp not in as_declared), False
    failures = []
    for camp in groups if is_tie else groups[1:]:
        other = groups[1] if camp is groups[0] else groups[0]
        evidence = f"on {', '.join(other)}"
        for backend in camp:
            if found := differ(results[backend], results[other[0]]):
                failure = wrong_value(trial, backend, found, script(backend), evidence, kind)
                note = "The backends are evenly split, so either side may be the wrong one."
                failures.append(
                    replace(failure, witnesses=(quickest(other),), notes=(note,) * is_tie)
                )
    return trial.merged(failures, list(results))


def wrong_value(
    trial: Trial,
    backend: str,
    found: Difference,
    script: Script,
    evidence: str,
    kind: str = "wrong-value",
) -> Failure:
    return trial.failure(
        kind,
        backend,
        found.symptom,
        actual=found.side(found.actual),
        expected=f"{found.side(found.expected)}, as {evidence}.",
        script=script,
        assertion=found.assertion("y"),
    )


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
        if _shapes(half) != _shapes(exact):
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
