"""What an entry point logs, and what a callback makes of that, is as computed by hand."""

from dataclasses import replace
from typing import Any

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import OWN_STAGE, Symptom
from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import expression
from kerasfuzz.corpus.sources import DEFAULT_BATCH_SIZE
from kerasfuzz.corpus.training import LEARNING
from kerasfuzz.corpus.traits import PENALIZED_ACTIVITY, STATEFUL, makes_a_mask
from kerasfuzz.corpus.values import Object, Ref, Value, children, tensors
from kerasfuzz.fuzz.oracles.models.as_written import draws_in_models
from kerasfuzz.fuzz.oracles.models.parts import call_of
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Equal
from kerasfuzz.fuzz.oracles.sides import Leaves, Side, with_models
from kerasfuzz.fuzz.oracles.trial import Trial

# With one of these, the loss is of other data or under other weights than the arguments show.
_COMPLICATING = {"steps", "steps_per_epoch", "validation_split", "class_weight", "callbacks"}


def _with_logs(trial: Trial, entry: Step) -> Writer:
    """Write the program as far as this entry point, and leave what that returns in `logs`."""
    program = trial.program.with_steps(trial.program.steps[: trial.program.index(entry) + 1])
    return render_models(program, trial.catalog, "logs", set(program.by_name) - {entry.name})


def _is_as_by_hand(trial: Trial, writer: Writer, **options: Any) -> Equal:
    def if_finite_numbers(leaves: Leaves) -> Leaves:
        """A loss without a reduction gives one number for each sample, and logs their mean."""
        is_alike = options["symptom"] is not Symptom.LOGGED_LOSS or not leaves[0].shape
        return leaves if is_alike and all(leaf.is_finite for leaf in leaves) else []

    actual = Side(writer.script(traceable=False), "actual")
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


def _terms(compiling: Step, entry: Step) -> list[str] | None:
    """Return the loss of each output, or None if it is not plain which loss that is."""
    y, weight = entry.args["y"], entry.args.get("sample_weight")

    def of_output(name: str, key: object) -> Value:
        value = compiling.args.get(name)
        return children(value).get(key) if isinstance(value, list | dict) else value

    terms = []
    for key, labels in children(y).items() if isinstance(y, list | dict) else [(None, y)]:
        loss, share = of_output("loss", key), of_output("loss_weights", key)
        if not isinstance(loss, Object) or isinstance(weight, list | dict):
            return None
        given = [expression(labels), "outputs" if key is None else f"outputs[{expression(key)}]"]
        given += [expression(weight)] if weight else []
        factor = "" if share is None else f"{expression(share)} * "
        terms.append(f"{factor}{expression(loss)}({', '.join(given)})")
    return terms


@oracle("training", is_of_models=True)
def logged_loss(trial: Trial) -> Relations:
    """It is computed just before the entry point, from the weights that that starts with."""
    if not (steps := trial.working and _last_entry(trial.program)):
        return
    writer = _with_logs(trial, steps[1])
    compiling, entry = (writer.program.by_name[each.name] for each in steps)
    # The call by hand would move such a layer on, and a loss sees a mask only within a model.
    is_disturbed = STATEFUL in trial.traits or makes_a_mask(trial.program) or draws_in_models(trial)
    if is_disturbed or not (terms := _terms(compiling, entry)):
        yield Skip("its loss cannot be computed by hand")
        return
    logging, model = writer.statements.pop(), writer.variable(entry.receiver)
    mode = ", training=True" if entry.method in LEARNING else ""
    state = f"{model}.non_trainable_weights"
    if mode:  # A call in training may move a layer's statistics, so they are put back.
        writer.add(OWN_STAGE, f"saved = [keras.ops.convert_to_numpy(v).copy() for v in {state}]")
    writer.add(OWN_STAGE, f"outputs = {model}({expression(entry.args['x'])}{mode})")
    writer.add(OWN_STAGE, f"expected = {' + '.join(terms)} + sum({model}.losses)")
    if mode:
        writer.add(OWN_STAGE, f"for v, t in zip({state}, saved):\n    v.assign(t)")
    writer.statements.append(logging)
    logged = 'logs["loss"]' if entry.args.get("return_dict") else "keras.tree.flatten(logs)[0]"
    logged = 'logs["loss"][0]' if entry.method == "fit" else logged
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
