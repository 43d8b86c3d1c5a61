"""What must hold of an optimizer's steps, and of a schedule's rates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import OWN_STAGE, Failure, Leaf
from kerasfuzz.corpus.rendering import Writer, render_forward
from kerasfuzz.corpus.values import Object, Tensor, Value, walk
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import Difference, difference, summary
from kerasfuzz.fuzz.oracles.oracle import Oracle
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.update_rules import documented_rates, documented_update
from kerasfuzz.fuzz.oracles.updates import (
    add_twin,
    after_its_steps,
    compare_updates,
    gradients_of,
    has_exact_updates,
    is_one_object,
    is_stepping,
    optimizer_of,
    variables_of,
    with_update,
    write_stateless_steps,
)
from kerasfuzz.fuzz.oracles.values import Results, camps, outvoted

_ACCUMULATION = "gradient_accumulation_steps"
# The docstring does not say where the average starts. Keras starts it after the first step.
_AVERAGE = """\
for t, grads in enumerate([{steps}], 1):
    twin.apply(grads, {variables})
    now = [keras.ops.copy(v.value) for v in {variables}]
    average = now if t == 1 else [{m} * a + (1 - {m}) * v for a, v in zip(average, now)]"""
_OVERWRITE = """
    if t % {frequency} == 0:
        for v, a in zip({variables}, average):
            v.assign(a)"""
_PURE = """\
values, state = [v.value for v in {variables}], [v.value for v in {optimizer}.variables]
expected = [keras.ops.copy(v) for v in values + state]
{optimizer}.stateless_apply(state, {grads}, values)
actual = values + state"""


def _argument(trial: Trial, name: str) -> Value:
    parameter = trial.api.parameters.get(name)
    return trial.call.init.get(name, parameter and parameter.default)


def _updates(trial: Trial) -> Results:
    """By backend, from the program's own result, which spares running it again."""

    def update(leaf: Leaf, start: Tensor) -> Leaf:
        with np.errstate(all="ignore"):
            return replace(leaf, data=np.asarray(leaf.data - array(start)))

    start = trial.call.init["build"]
    return {backend: list(map(update, trial.result(backend), start)) for backend in trial.sound}


def _as_documented(
    trial: Trial, results: Results, writer: Writer, reference: str, says: str
) -> list[Failure]:
    """`writer` leaves each backend's result in `y`, and `reference` the right one in `expected`."""
    alone = trial.writer()
    for each in (alone, writer):
        each.add(OWN_STAGE, reference)
    outcome = trial.run(alone.script("expected", traceable=False), trial.sound[0])
    expected = outcome.values.get("expected")
    if not expected or not all(leaf.is_finite for leaf in expected):
        return []  # The formula divides by zero, and so says nothing.

    def inspect(backend: str) -> Failure | None:
        if not (found := precision.beyond_rounding(trial, backend, results[backend], expected)):
            return None
        failure = trial.failure(
            "wrong-value",
            backend,
            found.symptom,
            actual=f"{says} {found.side(found.actual)}",
            expected=f"{found.side(expected)}, as its published formula gives.",
            script=writer.script(),
            assertion=found.assertion("y", "expected", is_numpy=True),
        )
        return replace(failure, headline="does not follow its published formula")

    return trial.merged(map(inspect, results), list(results))


def schedule_formula(trial: Trial) -> list[Failure]:
    if not (trial.api.name.startswith("keras.optimizers.schedules.") and is_one_object(trial)):
        return []
    writer = render_forward(trial.program, trial.catalog)
    results = {backend: trial.result(backend) for backend in trial.sound}
    reference = documented_rates(trial.call, writer)
    return _as_documented(trial, results, writer, reference, "The rate is") if reference else []


def update_formula(trial: Trial) -> list[Failure]:
    if not (is_stepping(trial) and has_exact_updates(trial)):
        return []
    writer = with_update(trial, "y")
    if not (reference := documented_update(trial.call, writer)):
        return []
    return _as_documented(trial, _updates(trial), writer, reference, "The variables move by")


def updates(trial: Trial) -> list[Failure]:
    """Backends must agree on the update. Torch has its own code for most optimizers."""
    if not (is_stepping(trial) and has_exact_updates(trial)):
        return []
    results = _updates(trial)
    if len(sides := camps(results, difference)) == 1:
        return []
    slack = max(precision.noise(trial, camp[0]) for camp in sides)

    def differ(actual: Sequence[Leaf], expected: Sequence[Leaf]) -> Difference | None:
        return difference(actual, expected, slack=slack)

    if len(camps(results, differ)) == 1:
        trial.excused.add(("rounding", trial.sound[0]))
        return []
    failures = outvoted(trial, results, differ, with_update(trial, "y").script())
    return [replace(each, actual=f"The variables move by {each.actual}") for each in failures]


def _against_twin(
    trial: Trial, twin: Writer, steps: list[str], way: str, evidence: str, headline: str
) -> list[Failure]:
    """The twin is given `steps`, a list of gradients each, and must end where the program does."""
    variables = variables_of(twin)
    lines = [f"twin.apply({grads}, {variables})" for grads in steps]
    twin.add(OWN_STAGE, "\n".join([*lines, f"expected = update({variables})"]))
    script = twin.script()
    return trial.on_each(
        lambda backend: compare_updates(trial, backend, script, way, evidence, headline=headline)
    )


def accumulation(trial: Trial) -> list[Failure]:
    """A schedule is documented to count every call, and so gives the twin other rates."""
    count = is_stepping(trial) and _argument(trial, _ACCUMULATION)
    if not count or isinstance(_argument(trial, "learning_rate"), Object):
        return []
    twin = add_twin(with_update(trial, "actual"), _ACCUMULATION)
    grads = gradients_of(twin)
    rounds = (", ".join(grads[end - count : end]) for end in range(count, len(grads) + 1, count))
    return _against_twin(
        trial,
        twin,
        [f"[sum(g) / {count} for g in zip({each})]" for each in rounds],
        "with accumulation",
        f"one step on the mean of every {count} gradients gives",
        "does not step as on the mean gradient",
    )


def _is_finite(call: Call) -> bool:
    return all(np.isfinite(array(g).astype(float)).all() for g in call.args["grads"])


def _dynamic_scales(trial: Trial) -> Iterator[float | None]:
    """Yield the documented loss scale at each step, or None for a step that is skipped."""
    scale, streak = _argument(trial, "initial_scale"), 0
    for call in trial.calls:
        yield scale if _is_finite(call) else None
        scale, streak = (scale, streak + 1) if _is_finite(call) else (scale / 2, 0)
        if streak == _argument(trial, "dynamic_growth_steps"):
            scale, streak = scale * 2, 0


def loss_scaling(trial: Trial) -> list[Failure]:
    if not is_stepping(trial):
        return []
    if factor := _argument(trial, "loss_scale_factor"):
        scales = [factor] * len(trial.calls)
        twin = add_twin(with_update(trial, "actual"), "loss_scale_factor")
    elif _argument(trial, "inner_optimizer"):
        scales = list(_dynamic_scales(trial))
        twin = add_twin(with_update(trial, "actual"))
        twin.add(OWN_STAGE, "twin = twin.inner_optimizer")
    else:
        return []
    scaled = zip(gradients_of(twin), scales, strict=True)
    return _against_twin(
        trial,
        twin,
        [f"[g / {scale} for g in {grads}]" for grads, scale in scaled if scale],
        "with loss scaling",
        "steps without it give on the unscaled gradients that are finite",
        "does not step as on the unscaled gradients",
    )


def moving_average(trial: Trial) -> list[Failure]:
    """The update is compared after the last step, and again once the average is put in place."""
    if not (is_stepping(trial) and _argument(trial, "use_ema")) or _argument(trial, _ACCUMULATION):
        return []
    writer = with_update(trial, "actual")
    writer.add(
        "finalize", f"{optimizer_of(writer)}.finalize_variable_values({variables_of(writer)})"
    )
    writer.add(OWN_STAGE, f"actual += update({variables_of(writer)})")
    twin, frequency = add_twin(writer, "use_ema"), _argument(trial, "ema_overwrite_frequency")
    by_hand = (_AVERAGE + _OVERWRITE * bool(frequency)).format(
        steps=", ".join(gradients_of(twin)),
        variables=variables_of(twin),
        m=_argument(trial, "ema_momentum"),
        frequency=frequency,
    )
    twin.add(OWN_STAGE, f"{by_hand}\nexpected = update({variables_of(twin)}) + update(average)")
    script, way = twin.script(), "with its moving average put in place"
    evidence, headline = "the documented average gives", "keeps a wrong moving average"
    return trial.on_each(
        lambda backend: compare_updates(trial, backend, script, way, evidence, headline=headline)
    )


def iterations(trial: Trial) -> list[Failure]:
    """Nothing says whether a skipped step counts, or what a wrapper counts of accumulated ones."""
    if not (is_stepping(trial) and all(map(_is_finite, trial.calls))):
        return []
    if any(at[-1] == _ACCUMULATION and at[1:] for at, _ in walk(trial.call.init) if at):
        return []
    writer, steps = after_its_steps(trial), len(trial.calls)
    writer.add(OWN_STAGE, f"y = keras.ops.convert_to_tensor({optimizer_of(writer)}.iterations)")
    script, count = writer.script("y"), steps // (_argument(trial, _ACCUMULATION) or 1)

    def inspect(backend: str) -> Failure | None:
        actual = trial.run(script, backend).values.get("y")
        if not actual or not (found := difference(actual, [Leaf((), "int32", np.array(count))])):
            return None
        failure = trial.failure(
            "wrong-value",
            backend,
            "iterations",
            actual=f"`iterations` is {summary(actual)} after {steps} calls of `apply`.",
            expected=f"{count}, the number of updates.",
            script=script,
            assertion=found.assertion("y"),
        )
        return replace(failure, headline="miscounts its `iterations`")

    return trial.on_each(inspect)


def _stateless_backends(trial: Trial) -> list[str]:
    """Keras says in so many words that it has no `stateless_apply` on TensorFlow."""
    return [each for each in trial.sound if Backend(each).name != "tensorflow"]


def stateless_apply(trial: Trial) -> list[Failure]:
    if not is_stepping(trial):
        return []
    twin = add_twin(with_update(trial, "expected"))
    write_stateless_steps(twin, "twin.stateless_apply", "stateless")
    script = twin.script()
    return trial.on_each(
        lambda backend: compare_updates(trial, backend, script, "in `stateless_apply`"),
        _stateless_backends(trial),
    )


def stateless_apply_is_pure(trial: Trial) -> list[Failure]:
    """It returns the new values, and so must leave the old ones alone."""
    if not is_stepping(trial):
        return []
    writer = trial.writer()
    writer.construct()
    writer.add(
        OWN_STAGE,
        _PURE.format(
            optimizer=optimizer_of(writer),
            variables=variables_of(writer),
            grads=gradients_of(writer)[0],
        ),
    )
    script = writer.script("actual", "expected")

    def inspect(backend: str) -> Failure | None:
        outcome = trial.run(script, backend)
        if outcome.error:
            return None
        if not (found := difference(outcome.values["actual"], outcome.values["expected"])):
            return None
        failure = trial.failure(
            "wrong-value",
            backend,
            "input overwritten",
            actual=f"A tensor given to `stateless_apply` becomes {found.side(found.actual)}",
            expected=f"It stays {found.side(found.expected)}.",
            script=script,
            assertion=found.assertion("actual", "expected"),
        )
        # All optimizers share one `stateless_apply`, so this is one finding for a backend.
        causes = (f"stateless_apply | overwrites its arguments | {Backend(backend).name}",)
        headline = "overwrites the values given to `stateless_apply`"
        return replace(failure, headline=headline, causes=causes)

    return trial.on_each(inspect, _stateless_backends(trial))


ORACLES = [
    Oracle(schedule_formula, "backends agree"),
    Oracle(update_formula, "backends agree"),
    Oracle(updates, "backends agree"),
    Oracle(accumulation, "equivalent calls"),
    Oracle(loss_scaling, "equivalent calls"),
    Oracle(moving_average, "equivalent calls"),
    Oracle(iterations, "equivalent calls", is_costly=True),
    Oracle(stateless_apply_is_pure, "equivalent calls", is_costly=True),
    Oracle(stateless_apply, "equivalent calls", is_costly=True),
]
