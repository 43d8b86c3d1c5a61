"""Values across backends, and against a reference."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from corpus.calls import Call
from corpus.data import INTEGERS, array, with_data
from corpus.failure import Failure, Leaf
from corpus.program import Program
from corpus.script import Script
from corpus.values import Address, Tensor, map_tensors
from fuzz.executor.backends import quickest
from fuzz.oracles import precision
from fuzz.oracles.comparison import (
    Difference,
    coarsest_dtype,
    difference,
    shapes,
)
from fuzz.oracles.references import comparable, invariant, namesake, reference_script
from fuzz.oracles.trial import Trial

Results: TypeAlias = dict[str, list[Leaf]]
Differ: TypeAlias = Callable[[Sequence[Leaf], Sequence[Leaf]], Difference | None]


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


def _promoted(call: Call, dtypes: tuple[str, ...], to: str) -> Call:
    def wide(_: Address, x: Tensor) -> Tensor:
        return with_data(replace(x, dtype=to), array(x)) if x.dtype in dtypes else x

    return map_tensors(call, wide)


def _reference(trial: Trial, results: Results) -> list[Leaf] | None:
    """NumPy keeps integer types that Keras promotes, so promoted input may stand in."""
    dtypes = [[leaf.dtype for leaf in each] for each in results.values()]
    like = max(results.values(), key=lambda each: dtypes.count([leaf.dtype for leaf in each]))
    calls = [trial.call, _promoted(trial.call, ("int8", "uint8", "int16"), "int32")]
    if like and like[0].is_inexact:
        calls.append(_promoted(trial.call, (*INTEGERS, "bool"), "float32"))
    answers = [_namesake_on(trial, call, like) for call in calls]
    # SciPy has quirks of shape too. What Keras declares, and two backends give, stands.
    declared = shapes(trial.plain(trial.sound[0]).values.get("symbolic", []))
    is_kept = sum(shapes(each) == declared for each in results.values()) > 1
    return max(
        (answer for answer in answers if answer and (not is_kept or shapes(answer) == declared)),
        key=lambda answer: sum(not difference(result, answer) for result in results.values()),
        default=None,
    )


def _namesake_on(trial: Trial, call: Call, like: list[Leaf]) -> list[Leaf] | None:
    script = reference_script(call)
    leaves = trial.run(script, trial.backends[0]).values.get("y") if script else None
    if not leaves or len(leaves) != len(like):
        return leaves
    if like[0].is_inexact and not leaves[0].is_inexact:
        return None
    # NumPy promotes further than Keras does, and so overflows later.
    with np.errstate(all="ignore"):
        return [
            replace(leaf, data=leaf.data.astype(other.data.dtype))
            if leaf.data is not None
            and other.data is not None
            and leaf.is_inexact == other.is_inexact
            else leaf
            for leaf, other in zip(leaves, like, strict=True)
        ]


def values(trial: Trial) -> list[Failure]:
    """Backends must agree with the reference where there is one, and else with each other."""

    def write(program: Program) -> Script:
        return comparable(program, trial.catalog)

    script = write(trial.program) if invariant(trial.api) else trial.script
    outcomes = {backend: trial.run(script, backend) for backend in trial.sound}
    results = {backend: each.values["y"] for backend, each in outcomes.items() if not each.error}
    if not results:
        return []
    reference = _reference(trial, results) if trial.is_one_call else None
    dtype, slack = coarsest_dtype(trial.program), 0.0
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
        trial.excused.add(("rounding", trial.sound[0]))
        return []
    if reference:
        evidence = f"`{namesake(trial.api)}` gives"
        wrong = {each: differ(result, reference) for each, result in results.items()}
        failures = [
            wrong_value(trial, b, d, write(trial.program), evidence) for b, d in wrong.items() if d
        ]
        return trial.merged(failures, list(results))
    return outvoted(trial, results, differ, lambda _: write(trial.program))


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
