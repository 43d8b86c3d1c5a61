"""What an entry point logs, and what a callback makes of that, is as computed by hand."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import Any

from kerasfuzz.corpus.blocks import has_habit
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import OWN_STAGE, Symptom
from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import expression
from kerasfuzz.corpus.sources import DEFAULT_BATCH_SIZE
from kerasfuzz.corpus.training import LEARNING, by_position
from kerasfuzz.corpus.traits import PENALIZED_ACTIVITY, STATEFUL, makes_a_mask
from kerasfuzz.corpus.values import Arguments, Object, Ref, Value, children, tensors
from kerasfuzz.fuzz.oracles.models.as_written import draws_in_models
from kerasfuzz.fuzz.oracles.models.parts import call_of
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Equal
from kerasfuzz.fuzz.oracles.sides import Leaves, Side, with_models
from kerasfuzz.fuzz.oracles.trial import Trial

# With one of these, the loss is of other data or under other weights than the arguments show.
_COMPLICATING = {
    "steps",
    "steps_per_epoch",
    "validation_split",
    "class_weight",
    "callbacks",
    "lengths",
}
# Each of these logs one number, and reads no mask. What "accuracy" stands for depends on shapes.
_MAE = Object("keras.metrics.MeanAbsoluteError")
_PLAIN_METRICS = (_MAE, Object("keras.metrics.RootMeanSquaredError"))


def _with_logs(trial: Trial, entry: Step) -> Writer:
    """Write the program as far as this entry point, and leave what that returns in `logs`."""
    program = trial.program.with_steps(trial.program.steps[: trial.program.index(entry) + 1])
    return render_models(program, trial.catalog, "logs", set(program.by_name) - {entry.name})


def _is_as_by_hand(trial: Trial, writer: Writer, **options: Any) -> Equal:
    def if_finite_numbers(leaves: Leaves) -> Leaves:
        """A loss without a reduction gives one number for each sample, and logs their mean."""
        is_alike = options["symptom"] is not Symptom.LOGGED_LOSS or not leaves[0].shape
        return leaves if is_alike and all(leaf.is_finite for leaf in leaves) else []

    actual = Side(type(trial.whole_script)(**vars(writer.script(traceable=False))), "actual")
    expected = replace(actual, variable="expected", view=if_finite_numbers)
    rounding = with_models(trial, trial.program)
    return Equal(actual, expected, on=trial.working, must_run=False, rounding=rounding, **options)


def _is_one_batch(step: Step) -> bool:
    samples = min(x.shape[:1] for x in tensors([step.args["x"], step.args["y"]]).values())
    return (0,) < samples <= (step.args.get("batch_size") or DEFAULT_BATCH_SIZE,)


def _last_entry(program: Program) -> tuple[Step, Step] | None:
    """Return the step that compiled, and the last one after it whose loss is that of one batch."""
    steps = program.inlined().model_steps
    for step in reversed([each for each in steps if tensors(each.args.get("y"))]):
        earlier = steps[: steps.index(step)]
        compiling = [s for s in earlier if s.method == "compile" and s.receiver == step.receiver]
        if compiling and _is_one_batch(step) and not _COMPLICATING & step.args.keys():
            return compiling[-1], step
    return None


def _part(value: Value, key: str | int) -> Value:
    """What is given once holds for every output."""
    return children(value).get(key) if isinstance(value, list | dict) else value


def _outputs(compiling: Step, entry: Step) -> Iterator[tuple[Arguments, str, str]]:
    """Yield for each output its part of each argument, and what a loss takes: bare, weighted."""
    for at in tensors(entry.args["y"]):
        own = {name: reduce(_part, at, x) for name, x in (compiling.args | entry.args).items()}
        pair = f"{expression(own['y'])}, outputs" + "".join(f"[{expression(key)}]" for key in at)
        weight = own.get("sample_weight")
        yield own, pair, f"{pair}, {expression(weight)}" if weight else pair


def _terms(compiling: Step, entry: Step) -> list[str] | None:
    """Return the loss of each output, or None if it is not plain which loss that is."""
    terms = []
    for own, _, weighted in _outputs(compiling, entry):
        if not isinstance(own.get("loss"), Object):
            return None
        factor = "" if own.get("loss_weights") is None else f"{expression(own['loss_weights'])} * "
        terms.append(f"{factor}{expression(own['loss'])}({weighted})")
    return terms


def _metrics(compiling: Step, entry: Step) -> list[str] | None:
    """Return each metric of each output, or None if it is not plain which they are."""
    found = []
    for own, pair, weighted in _outputs(compiling, entry):
        for name, given in (("metrics", pair), ("weighted_metrics", weighted)):
            for metric in own[name] if isinstance(own.get(name), list) else [own.get(name)]:
                metric = _MAE if metric == "mae" else metric
                if metric and metric not in _PLAIN_METRICS:
                    return None
                found += [f"{expression(metric)}({given})"] if metric else []
    return found


def _penalties(trial: Trial, model: str) -> str:
    """Those on weights are computed anew, so that one which is counted twice shows."""
    if PENALIZED_ACTIVITY in trial.traits or has_habit(trial.program, "penalty"):
        return f"sum({model}.losses)"
    is_penalized = any(trait.aspect.endswith("regularizer") for trait in trial.traits)
    return (
        f"sum(w.regularizer(w) for w in {model}.trainable_weights if w.regularizer)" * is_penalized
    )


@oracle("training", is_of_models=True)
def logged_loss(trial: Trial) -> Relations:
    """It is computed just before the entry point, from the weights that that starts with."""
    if not (steps := trial.working and _last_entry(trial.program)):
        return
    writer = _with_logs(trial, steps[1])
    compiling, entry = (by_position(writer.program).by_name[each.name] for each in steps)
    # The call by hand would move such a layer on, and a loss sees a mask only within a model.
    is_disturbed = (
        has_habit(trial.program, "late")
        or STATEFUL in trial.traits
        or makes_a_mask(trial.program)
        or draws_in_models(trial)
    )
    if is_disturbed or not (terms := _terms(compiling, entry)):
        yield Skip("its loss cannot be computed by hand")
        return
    logging, model = writer.statements.pop(), writer.variable(entry.receiver)
    mode = ", training=True" if entry.method in LEARNING else ""
    state = f"{model}.non_trainable_weights"
    if mode:  # A call in training may move a layer's statistics, so they are put back.
        writer.add(OWN_STAGE, f"saved = [keras.ops.convert_to_numpy(v).copy() for v in {state}]")
    writer.add(OWN_STAGE, f"outputs = {model}({expression(entry.args['x'])}{mode})")
    total = " + ".join(filter(None, [*terms, _penalties(trial, model)]))
    writer.add(OWN_STAGE, f"expected = {total}")
    if mode:
        writer.add(OWN_STAGE, f"for v, t in zip({state}, saved):\n    v.assign(t)")
    writer.statements.append(logging)
    logged = 'logs["loss"]' if entry.args.get("return_dict") else "keras.tree.flatten(logs)[0]"
    logged = 'logs["loss"][0]' if entry.method == "fit" else logged
    others = writer.copy()
    writer.add(OWN_STAGE, f"actual = {logged}")
    yield _is_as_by_hand(
        trial,
        writer,
        symptom=Symptom.LOGGED_LOSS,
        says="a loss of",
        evidence="the loss gives on the model's output",
        call=call_of(trial, steps[1]),
        headline="logs a wrong loss",
    )
    metrics, has_several = _metrics(compiling, entry), len(terms) > 1
    # Whether the loss of one output is logged with its weight, the documentation does not say.
    is_plain = not (
        has_habit(trial.program, "metric") or (has_several and "loss_weights" in compiling.args)
    )
    is_one_step = not entry.args.keys() & {"epochs", "validation_data"}
    if metrics is not None and (metrics or has_several) and is_plain and is_one_step:
        by_hand = ", ".join(["expected", *(terms if has_several else ()), *metrics])
        others.add(OWN_STAGE, f"expected = np.sort([float(v) for v in [{by_hand}]])")
        others.add(OWN_STAGE, "actual = np.sort([float(v) for v in keras.tree.flatten(logs)])")
        yield _is_as_by_hand(
            trial,
            others,
            symptom=Symptom.BROKEN_PROMISE,
            says="logs of, in ascending order,",
            evidence="the losses and metrics give on the model's output",
            call=call_of(trial, steps[1]),
            headline="logs a wrong metric",
        )


def _fit_with_one_callback(trial: Trial) -> tuple[Step, Call] | None:
    """Another callback, or an earlier `fit` with this one, could rightly change what it does."""
    fits = [step for step in trial.program.model_steps if step.args.get("callbacks")]
    given = fits[0].args["callbacks"] if len(fits) == 1 else None
    if not (isinstance(given, list) and len(given) == 1 and isinstance(given[0], Ref)):
        return None
    callback = trial.model_calls.get(given[0].name)
    return (fits[0], callback) if callback else None


@oracle("training", is_of_models=True)
def callback_promises(trial: Trial) -> Relations:
    """All backends share a callback's code, and so its faults."""
    if not (found := trial.working and _fit_with_one_callback(trial)):
        return
    fit, callback = found
    target = trial.registry.targets.get(callback.target)
    describe = target and target.record.promise
    # A penalty on activity makes the loss depend on the batch size.
    if not (promise := describe and describe(callback)) or PENALIZED_ACTIVITY in trial.traits:
        return
    is_validated_whole = "validation_data" in fit.args and "validation_steps" not in fit.args
    if promise.needs_held_out and not is_validated_whole:
        yield Skip("it is not validated on the whole of some held-out data")
        return
    writer = _with_logs(trial, fit)
    held_out = expression(writer.program.by_name[fit.name].args.get("validation_data"))
    model = writer.variable(fit.receiver)
    lines = [] if model == "model" else [f"model = {model}"]
    lines += [f"held_out = {held_out}" if promise.needs_held_out else "", promise.before]
    lines += [f"actual = np.array({promise.actual})", f"expected = np.array({promise.expected})"]
    writer.add(OWN_STAGE, "\n".join(filter(None, lines)))
    words = {"evidence": promise.evidence, "headline": promise.headline}
    yield _is_as_by_hand(trial, writer, symptom=Symptom.BROKEN_PROMISE, call=callback, **words)
