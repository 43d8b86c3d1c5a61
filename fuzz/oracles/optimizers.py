"""What must hold of an optimizer's steps."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import OWN_STAGE, Leaf, Symptom
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.values import Object, Tensor, Value, walk
from kerasfuzz.fuzz.oracles import stepping
from kerasfuzz.fuzz.oracles.agreement import Agree
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.references import references
from kerasfuzz.fuzz.oracles.relations import Equal
from kerasfuzz.fuzz.oracles.sides import Side, plain
from kerasfuzz.fuzz.oracles.stepping import gradients_of, is_stepping, variables_of, with_update
from kerasfuzz.fuzz.oracles.trial import Trial

_ACCUMULATION = "gradient_accumulation_steps"
# The docstring does not say where the average starts. Keras starts it after the first step.
_AVERAGE = """\
for t, grads in enumerate([{steps}], 1):
    other.apply(grads, {variables})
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


def _option(trial: Trial, name: str) -> Value:
    """Return None too for a program that is no optimizer's steps."""
    return trial.call.with_defaults.get(name) if is_stepping(trial) else None


@oracle("backends agree")
def updates(trial: Trial) -> Relations:
    """Backends follow the published rule, and else each other. Torch has its own code for most."""

    def update(leaf: Leaf, start: Tensor) -> Leaf:
        with np.errstate(all="ignore"):
            return replace(leaf, data=np.asarray(leaf.data - array(start)))

    if is_stepping(trial) and stepping.has_exact_updates(trial):
        side = replace(plain(trial), view=lambda y: list(map(update, y, trial.call.init["build"])))
        repro = with_update(trial, "y").script()
        yield Agree(side, references=list(references(trial)), says=stepping.MOVES, repro=repro)


def _as_by_hand(trial: Trial, other: Writer, lines: str, way: str, **words: str) -> Equal:
    """What these add to a step is not in the optimizer's own `update_step`."""
    other.add(OWN_STAGE, lines)
    return stepping.moves_alike(trial, other.script(), way, method="apply", **words)


def _applying(other: Writer, steps: list[str]) -> str:
    lines = [f"other.apply({grads}, {variables_of(other)})" for grads in steps]
    return "\n".join([*lines, f"expected = update({variables_of(other)})"])


@oracle()
def accumulation(trial: Trial) -> Relations:
    if not (count := _option(trial, _ACCUMULATION)):
        return
    if isinstance(_option(trial, "learning_rate"), Object):
        yield Skip("a schedule counts every call, and so gives other rates")
        return
    grads = gradients_of(
        other := stepping.with_another(with_update(trial, "actual"), _ACCUMULATION)
    )
    rounds = (", ".join(grads[end - count : end]) for end in range(count, len(grads) + 1, count))
    lines = _applying(other, [f"[sum(g) / {count} for g in zip({each})]" for each in rounds])
    way, headline = "with accumulation", "does not step as on the mean gradient"
    evidence = f"one step on the mean of every {count} gradients gives"
    yield _as_by_hand(trial, other, lines, way, evidence=evidence, headline=headline)


def _is_finite(call: Call) -> bool:
    return all(np.isfinite(array(g).astype(float)).all() for g in call.args["grads"])


def _dynamic_scales(trial: Trial) -> Iterator[float | None]:
    """Yield the documented loss scale at each step, or None for a step that is skipped."""
    scale, streak = _option(trial, "initial_scale"), 0
    for call in trial.calls:
        yield scale if _is_finite(call) else None
        scale, streak = (scale, streak + 1) if _is_finite(call) else (scale / 2, 0)
        if streak == _option(trial, "dynamic_growth_steps"):
            scale, streak = scale * 2, 0


@oracle()
def loss_scaling(trial: Trial) -> Relations:
    if factor := _option(trial, "loss_scale_factor"):
        scales = [factor for _ in trial.calls]
        other = stepping.with_another(with_update(trial, "actual"), "loss_scale_factor")
    elif _option(trial, "inner_optimizer"):
        scales, other = (
            list(_dynamic_scales(trial)),
            stepping.with_another(with_update(trial, "actual")),
        )
        other.add(OWN_STAGE, "other = other.inner_optimizer\nother.loss_scale_factor = None")
    else:
        return
    scaled = zip(gradients_of(other), scales, strict=True)
    lines = _applying(
        other, [f"[g / {scale} for g in {grads}]" for grads, scale in scaled if scale]
    )
    way, headline = "with loss scaling", "does not step as on the unscaled gradients"
    evidence = "steps without it give on the unscaled gradients that are finite"
    yield _as_by_hand(trial, other, lines, way, evidence=evidence, headline=headline)


@oracle()
def moving_average(trial: Trial) -> Relations:
    """The update is compared after the last step, and again once the average is put in place."""
    if not _option(trial, "use_ema") or _option(trial, _ACCUMULATION):
        return
    variables = variables_of(writer := with_update(trial, "actual"))
    writer.add("finalize", f"{writer.subject}.finalize_variable_values({variables})")
    writer.add(OWN_STAGE, f"actual += update({variables})")
    other, frequency = (
        stepping.with_another(writer, "use_ema"),
        _option(trial, "ema_overwrite_frequency"),
    )
    lines = (_AVERAGE + _OVERWRITE if frequency else _AVERAGE).format(
        steps=", ".join(gradients_of(other)),
        variables=variables_of(other),
        m=_option(trial, "ema_momentum"),
        frequency=frequency,
    )
    lines += f"\nexpected = update({variables_of(other)}) + update(average)"
    way, evidence = "with its moving average put in place", "the documented average gives"
    headline = "keeps a wrong moving average"
    yield _as_by_hand(trial, other, lines, way, evidence=evidence, headline=headline)


@oracle(chance=0.5)
def iterations(trial: Trial) -> Relations:
    if not is_stepping(trial):
        return
    is_wrapped = any(at[-1] == _ACCUMULATION and at[1:] for at, _ in walk(trial.call.init))
    if is_wrapped or not all(map(_is_finite, trial.calls)):
        yield Skip("nothing says whether a skipped step counts, or an inner accumulated one")
        return
    writer, steps = stepping.after_its_steps(trial), len(trial.calls)
    writer.add(OWN_STAGE, f"y = keras.ops.convert_to_tensor({writer.subject}.iterations)")
    yield Equal(
        Side(writer.script("y")),
        [Leaf((), "int32", np.array(steps // (_option(trial, _ACCUMULATION) or 1)))],
        says=f"after {steps} calls of `apply`, `iterations` is",
        evidence="that is the number of updates",
        symptom=Symptom.ITERATIONS,
        headline="miscounts its `iterations`",
    )


@oracle(chance=0.3)
def stateless_apply_is_pure(trial: Trial) -> Relations:
    """It returns the new values, and so must leave the old ones alone."""
    if not is_stepping(trial):
        return
    writer = trial.writer()
    writer.construct()
    names = {"optimizer": writer.subject, "variables": variables_of(writer)}
    writer.add(OWN_STAGE, _PURE.format(grads=gradients_of(writer)[0], **names))
    for backend in (each for each in trial.answering if each.has_stateless_apply):
        yield Equal(
            Side(writer.script(), "actual"),
            Side(writer.script(), "expected"),
            on=[backend],
            says="a tensor given to `stateless_apply` becomes",
            evidence="it was before",
            symptom=Symptom.INPUT_OVERWRITTEN,
            headline="overwrites the values given to `stateless_apply`",
            # All optimizers share one `stateless_apply`, so this is one finding for a backend.
            causes=(f"stateless_apply | overwrites its arguments | {backend.name}",),
        )


@oracle(chance=0.5)
def stateless_apply(trial: Trial) -> Relations:
    if is_stepping(trial):
        other = stepping.with_another(with_update(trial, "expected"))
        stepping.write_stateless_steps(other, "other.stateless_apply", "stateless")
        able = [each for each in trial.answering if each.has_stateless_apply]
        yield stepping.moves_alike(trial, other.script(), "in `stateless_apply`", on=able)
