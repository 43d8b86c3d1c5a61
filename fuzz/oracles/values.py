"""Values across backends, and against a reference."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import numpy as np

from kerasfuzz.corpus.backends import quickest
from kerasfuzz.corpus.data import INTEGERS
from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import Difference, coarsest_dtype, difference, shapes
from kerasfuzz.fuzz.oracles.formulas.applying import documented
from kerasfuzz.fuzz.oracles.references import (
    Reference,
    comparable,
    invariant,
    namesake,
    reference_script,
)
from kerasfuzz.fuzz.oracles.trial import Trial

Results: TypeAlias = dict[str, list[Leaf]]
Differ: TypeAlias = Callable[[Sequence[Leaf], Sequence[Leaf]], Difference | None]

# NumPy has no bfloat16, and keeps integer types that Keras promotes, so other input may stand in.
_AS_GIVEN = {"bfloat16": "float32"}
_AS_INT32 = _AS_GIVEN | dict.fromkeys(("int8", "uint8", "int16"), "int32")
_AS_FLOAT32 = _AS_GIVEN | dict.fromkeys((*INTEGERS, "bool"), "float32")


def camps(results: Results, differ: Differ) -> list[list[str]]:
    """Group the backends that agree, the largest group first."""
    groups: list[list[str]] = []
    for backend, result in results.items():
        camp = next((each for each in groups if not differ(result, results[each[0]])), None)
        groups.append([backend]) if camp is None else camp.append(backend)
    return sorted(groups, key=len, reverse=True)


def _declared(trial: Trial) -> list[Leaf]:
    return trial.plain(trial.sound[0]).values.get("symbolic", [])


def _of_namesake(trial: Trial, results: Results) -> Reference | None:
    if not (trial.is_one_call and (name := namesake(trial.api))):
        return None
    dtypes = [[leaf.dtype for leaf in each] for each in results.values()]
    like = max(results.values(), key=lambda each: dtypes.count([leaf.dtype for leaf in each]))
    is_inexact = bool(like) and like[0].is_inexact
    # SciPy has quirks of shape too. What Keras declares, and two backends give, stands.
    declared = shapes(_declared(trial))
    is_kept = sum(shapes(each) == declared for each in results.values()) > 1
    answers = []
    for casts in (_AS_GIVEN, _AS_INT32, *[_AS_FLOAT32] * is_inexact):
        script = reference_script(trial.writer(), name, casts)
        leaves = trial.run(script, trial.sound[0]).values.get("expected")
        if not leaves or (is_kept and shapes(leaves) != declared):
            continue
        if len(leaves) == len(like):
            if is_inexact and not leaves[0].is_inexact:
                continue
            leaves = list(map(_overflowing_as, leaves, like))
        # A repro may need only NumPy.
        statements = () if name.startswith("scipy") else script.without("setup").statements
        answers.append(Reference(leaves, f"`{name}` gives", statements))
    return max(
        answers,
        key=lambda answer: sum(not difference(each, answer.leaves) for each in results.values()),
        default=None,
    )


def _of_formula(trial: Trial, results: Results) -> Reference | None:
    """Keras adds and drops axes of size 1 freely, and no formula says where."""

    def squeezed(leaves: Sequence[Leaf]) -> list[list[int | None]]:
        return [[size for size in shape if size != 1] for shape in shapes(leaves)]

    if not (reference := documented(trial)):
        return None
    alike = [each for each in results.values() if squeezed(each) == squeezed(reference.leaves)]
    return reference if all(shapes(each) == shapes(reference.leaves) for each in alike) else None


def _overflowing_as(leaf: Leaf, like: Leaf) -> Leaf:
    """NumPy promotes further than Keras does, and so overflows later."""
    if leaf.data is None or like.data is None or leaf.is_inexact != like.is_inexact:
        return leaf
    with np.errstate(all="ignore"):
        cast = replace(leaf, data=leaf.data.astype(like.data.dtype))
    return cast if difference([cast], [replace(leaf, dtype=like.dtype)]) else leaf


def values(trial: Trial) -> list[Failure]:
    """Backends must agree with the reference where there is one, and else with each other."""
    write = partial(comparable, catalog=trial.catalog)
    script = write(trial.program) if invariant(trial.api) else trial.script
    outcomes = {backend: trial.run(script, backend) for backend in trial.sound}
    results = {backend: each.values["y"] for backend, each in outcomes.items() if not each.error}
    if not results:
        return []
    if reference := _of_namesake(trial, results):
        return _compared(trial, results, write, reference)
    # A formula says nothing of dtypes, so backends that follow it must still agree on those.
    reference = _of_formula(trial, results)
    failures = _compared(trial, results, write, reference) if reference else []
    return failures or _compared(trial, results, write)


def _compared(
    trial: Trial,
    results: Results,
    write: Callable[[Program], Script],
    reference: Reference | None = None,
) -> list[Failure]:
    truth = reference.leaves if reference else None
    dtype, slack = coarsest_dtype(trial.program), 0.0

    def differ(actual: Sequence[Leaf], expected: Sequence[Leaf]) -> Difference | None:
        # Where there is a symbolic dtype, `static_dtype` can tell which side is wrong. In a
        # longer program one call may have that and another not, so each is judged alone.
        dtypes = trial.program.is_one_api and not (truth or _declared(trial))
        return difference(actual, expected, dtype, slack, dtypes=dtypes, values=not trial.is_random)

    def is_unanimous() -> bool:
        first = truth or next(iter(results.values()))
        return not any(differ(result, first) for result in results.values())

    if is_unanimous():
        return []
    slack = max(precision.noise(trial, camp[0], write) for camp in camps(results, differ))
    if is_unanimous():
        trial.excused.add(("rounding", trial.sound[0]))
        return []
    script = write(trial.program)
    if not reference:
        return outvoted(trial, results, differ, script)

    def inspect(backend: str) -> Failure | None:
        if not (found := differ(results[backend], reference.leaves)):
            return None
        failure = wrong_value(trial, backend, found, script, reference.evidence)
        if not reference.statements:
            return failure
        computing = replace(script, statements=script.statements + reference.statements)
        assertion = found.assertion("y", "expected", is_numpy=True)
        return replace(failure, repro=replace(failure.repro, script=computing, assertion=assertion))

    return trial.merged(map(inspect, results), list(results))


def outvoted(
    trial: Trial, results: Results, differ: Differ, script: Script, kind: str = "wrong-value"
) -> list[Failure]:
    """Blame the backends outside the largest camp. An even split blames nobody."""
    groups, declared = camps(results, differ), _declared(trial)
    is_even = len(groups) > 1 and len(groups[0]) == len(groups[1])
    # A shape that Keras itself declares outweighs any vote, unless a namesake could overrule both.
    is_last_word = trial.is_one_call or not any(namesake(call.api) for call in trial.calls)
    as_declared = [
        camp
        for camp in groups
        if len(declared) == len(results[camp[0]])
        and all(map(Leaf.fits, declared, results[camp[0]]))
    ]
    if len(as_declared) == 1 and is_last_word and kind == "wrong-value":
        groups, is_even = sorted(groups, key=lambda camp: camp not in as_declared), False
    failures = []
    for camp in groups if is_even else groups[1:]:
        other = groups[1] if camp is groups[0] else groups[0]
        for backend in camp:
            if found := differ(results[backend], results[other[0]]):
                failure = wrong_value(trial, backend, found, script, f"on {', '.join(other)}", kind)
                failure = replace(failure, witnesses=(quickest(other),))
                failures.append(_undecided(failure, found, camp, other) if is_even else failure)
    merged = trial.merged(failures, list(results))
    # Three camps can differ in two ways, and are still one split.
    sides = tuple(backend for each in merged for backend in each.backends)
    return [replace(merged[0], backends=sides)] if is_even and merged else merged


def _undecided(failure: Failure, found: Difference, camp: list[str], other: list[str]) -> Failure:
    here, there = " and ".join(camp), " and ".join(other)
    assertion = f"# Either side may be right. This compares with {there}.\n{found.assertion('y')}"
    return replace(
        failure,
        is_undecided=True,
        actual=f"{failure.actual} on {here}, but {found.side(found.expected)} on {there}.",
        expected="The same result on every backend. Nothing here says which is right.",
        repro=replace(failure.repro, assertion=assertion),
    )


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
