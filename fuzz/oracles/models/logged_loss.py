"""The loss that an entry point logs is the loss computed by hand."""

from dataclasses import replace

from kerasfuzz.corpus.failure import OWN_STAGE, Failure
from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.script import Script, expression
from kerasfuzz.corpus.sources import DEFAULT_BATCH_SIZE
from kerasfuzz.corpus.traits import makes_a_mask
from kerasfuzz.corpus.values import Object, Value, children, tensors
from kerasfuzz.fuzz.oracles.models.running import LEARNING
from kerasfuzz.fuzz.oracles.models.verdicts import beyond_rounding, blaming, call_of, working
from kerasfuzz.fuzz.oracles.trial import Trial

# With one of these, the loss is of other data or under other weights than the arguments show.
_COMPLICATING = {"steps", "steps_per_epoch", "validation_split", "class_weight", "callbacks"}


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
        given = [expression(labels), "outputs" + f"[{expression(key)}]" * (key is not None)]
        given += [expression(weight)] if weight else []
        factor = "" if share is None else f"{expression(share)} * "
        terms.append(f"{factor}{expression(loss)}({', '.join(given)})")
    return terms


def _script(trial: Trial, compiling: Step, entry: Step) -> Script | None:
    """Compute the loss just before the entry point does, from the weights that it starts with."""
    program = trial.program.with_steps(trial.program.steps[: trial.program.index(entry) + 1])
    writer = render_models(program, trial.catalog, "logs", set(program.by_name) - {entry.name})
    entry, model = writer.program.by_name[entry.name], writer.variable(entry.receiver)
    if not (terms := _terms(writer.program.by_name[compiling.name], entry)):
        return None
    logging = writer.statements.pop()
    mode = ", training=True" * (entry.method in LEARNING)
    writer.add(OWN_STAGE, f"outputs = {model}({expression(entry.args['x'])}{mode})")
    writer.add(OWN_STAGE, f"expected = {' + '.join(terms)} + sum({model}.losses)")
    writer.statements.append(logging)
    if entry.method == "fit" or entry.args.get("return_dict"):
        writer.add(OWN_STAGE, 'actual = logs["loss"]' + "[0]" * (entry.method == "fit"))
    else:
        writer.add(OWN_STAGE, "actual = keras.tree.flatten(logs)[0]")
    return writer.script("actual", "expected", traceable=False)


def logged_loss(trial: Trial) -> list[Failure]:
    steps = working(trial) and _last_entry(trial.program)
    # The call by hand would move such a layer on, and a loss sees a mask only within a model.
    if not steps or "stateful: True" in trial.traits or makes_a_mask(trial.program):
        return []
    if not (script := _script(trial, *steps)):
        return []

    def inspect(backend: str) -> Failure | None:
        outcome = trial.run(script, backend)
        if outcome.error or outcome.drew_random_numbers:
            return None
        actual, expected = outcome.values["actual"], outcome.values["expected"]
        # A loss without a reduction gives one number for each sample.
        if expected[0].shape or not (found := beyond_rounding(trial, backend, actual, expected)):
            return None
        failure = trial.failure(
            "wrong-value",
            backend,
            "logged loss",
            actual=f"A loss of {found.side(found.actual)}",
            expected=f"{found.side(found.expected)}, as the loss gives on the model's output.",
            script=script,
            assertion=found.assertion("actual", "expected"),
        )
        return replace(blaming(failure, call_of(trial, steps[1])), headline="logs a wrong loss")

    return trial.on_each(inspect, working(trial))
