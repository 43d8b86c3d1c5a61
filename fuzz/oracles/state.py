"""What an earlier call leaves behind in an object must not harm a later one."""

from kerasfuzz.corpus.traits import IN_TRAINING, STATEFUL
from kerasfuzz.fuzz.oracles.gradients import is_differentiable
from kerasfuzz.fuzz.oracles.objective import backward, has_an_objective
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Equal, Relation, repeats
from kerasfuzz.fuzz.oracles.sides import Side, with_expected, with_new_objects
from kerasfuzz.fuzz.oracles.trial import Trial


@oracle("reset", spoils=False)
def reset_state(trial: Trial) -> Relations:
    """After it, a metric or a stateful layer must act as a new one: each epoch needs that."""
    if not (trial.is_one_object and (trial.api.kind == "metric" or STATEFUL in trial.traits)):
        return
    other = with_new_objects(with_expected(trial))
    other.run("actual")
    other.add("reset", f"{other.subject}.reset_state()")
    other.run("actual", stage="reset")
    yield repeats(trial, other.script(), "on `reset_state`", method="reset_state")


def _is_a_layer_or_a_loss(trial: Trial) -> bool:
    return trial.is_one_object and trial.api.kind in ("layer", "loss")


def _is_meant_to_remember(trial: Trial) -> bool:
    """In training a layer may update its statistics, and the user's may in any call."""
    return bool(trial.traits & {STATEFUL, IN_TRAINING}) or trial.api.family == "user"


@oracle()
def stateful_gradient(trial: Trial) -> Relations:
    """`gradients` freezes a layer's state. Here it really changes, between two backward passes."""
    is_apt = _is_a_layer_or_a_loss(trial) and trial.is_one_call and _is_meant_to_remember(trial)
    for backend in (x for x in trial.answering if x.backward_twice and is_apt):
        if is_differentiable(trial) and has_an_objective(trial, backend):
            writer = trial.built()
            call = writer.invocation(writer.program.calls[0])
            writer.add("backward", backend.backward_twice.format(call))
            yield Relation(
                Side(writer.script()),
                kind="wrong-gradient",
                on=[backend],
                provided=Relation(backward(trial, backend)),
                way="in two steps of training",
                wanted="A gradient at each step, as there is when the layer's state is frozen.",
            )


@oracle(chance=0.2)
def earlier_call(trial: Trial) -> Relations:
    """The last call gives what it gives on a new object."""
    if not _is_a_layer_or_a_loss(trial) or trial.is_one_call:
        return
    if trial.is_random or _is_meant_to_remember(trial):
        yield Skip("it may rightly give another result")
        return
    writer = trial.writer()
    *earlier, last = writer.program.calls
    with_new_objects(writer, writer.program.without(step.name for step in earlier)).run("expected")
    writer.construct()
    writer.over(writer.program.until(earlier[0])).build()
    for step in earlier:
        writer.add("call", writer.invocation(step))
    writer.add("again", f"actual = {writer.invocation(last)}")
    script = writer.script()
    yield Equal(Side(script, "actual"), Side(script, "expected"), way="after an earlier call")


@oracle(chance=0.05)
def earlier_trace(trial: Trial) -> Relations:
    """A tensor that is kept from a trace breaks the next call, as after `fit` or `predict`."""
    if not _is_a_layer_or_a_loss(trial) or any(x.dtype == "string" for x in trial.inputs):
        return
    values, way = not _is_meant_to_remember(trial), "after it has been traced"
    for backend in (each for each in trial.answering if each.tracing):
        other = with_new_objects(with_expected(trial))
        # Whether it can be traced at all is for `graph` and `jit` to say.
        other.add("call", backend.tracing.format(other.invocation(other.program.calls[0])))
        other.run("actual", stage="again")
        yield repeats(trial, other.script(), way, values, kind="compiled", on=[backend])
