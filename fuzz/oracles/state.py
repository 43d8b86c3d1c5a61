"""What an earlier call leaves behind in an object must not harm a later one."""

from dataclasses import replace

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.calls import with_call_added
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.fuzz.oracles import gradients
from kerasfuzz.fuzz.oracles.oracle import Oracle
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.twins import compare_twins, with_expected

# Each traces a call, as compiling does first, and runs nothing.
_TRACING = {
    "jax": "import jax\nwith keras.StatelessScope():\n    jax.eval_shape(lambda: {})",
    "tensorflow": "import tensorflow as tf\n"
    "tf.function(lambda: {}, autograph=False).get_concrete_function()",
}
_TWO_STEPS = """\
for i in range(2):
    y = [t.sum() for t in keras.tree.flatten({}) if t.requires_grad]
    if y:
        sum(y).backward()"""


def reset_state(trial: Trial) -> list[Failure]:
    """After it, a metric or a stateful layer must act as a new one: each epoch needs that."""
    has_state = trial.api.kind == "metric" or "stateful: True" in trial.traits
    if not has_state or not (trial.program.is_one_api and trial.has_only_calls) or trial.is_random:
        return []
    writer = with_expected(trial)
    twin = writer.over(twin="twin")
    twin.construct()
    twin.build()
    twin.run("actual")
    twin.add("reset", f"{twin.variable(twin.program.calls[0].receiver)}.reset_state()")
    twin.run("actual", stage="reset")
    script, how = writer.script(), "after `reset_state`"
    return trial.on_each(lambda backend: compare_twins(trial, backend, script, "wrong-value", how))


def _is_one_object(trial: Trial) -> bool:
    is_plain = trial.program.is_one_api and trial.has_only_calls and not trial.program.model_steps
    return is_plain and trial.api.kind in ("layer", "loss") and bool(trial.sound)


def _is_meant_to_remember(trial: Trial) -> bool:
    """In training a layer may update its statistics, and the user's may in any call."""
    return bool(trial.traits & {"stateful: True", "training: True"}) or trial.api.family == "user"


def _called_again(trial: Trial) -> Trial:
    """Few programs call an object twice, so a campaign adds a call at other sizes."""
    later = trial.rng and trial.is_one_call and trial.target.later_call(trial.call, trial.rng)
    if not later:
        return trial
    twice = trial.variant(with_call_added(trial.program, later, trial.program.calls[0].receiver))
    twice.oracle, twice.blamed = trial.oracle, trial.blamed
    return twice if twice.label.validity == "valid" else trial


def earlier_call(trial: Trial) -> list[Failure]:
    """The last call gives what it gives on a new object."""
    if not _is_one_object(trial) or trial.is_random or _is_meant_to_remember(trial):
        return []
    trial = _called_again(trial)
    if trial.is_one_call or trial.is_random or _is_meant_to_remember(trial):
        return []
    writer = trial.writer()
    *earlier, last = writer.program.calls
    fresh = writer.over(writer.program.without(step.name for step in earlier), "twin")
    fresh.construct()
    fresh.build()
    fresh.run("expected")
    writer.construct()
    writer.over(writer.program.until(earlier[0])).build()
    for step in earlier:
        writer.add("call", writer.invocation(step))
    writer.add("again", f"actual = {writer.invocation(last)}")
    script, how = writer.script(), "after an earlier call"
    return trial.on_each(
        lambda backend: compare_twins(trial, backend, script, "wrong-value", how, way=how)
    )


def earlier_trace(trial: Trial) -> list[Failure]:
    """A tensor that is kept from a trace breaks the next call, as after `fit` or `predict`."""
    if not _is_one_object(trial) or any(x.dtype == "string" for x in trial.inputs):
        return []
    values = not (trial.is_random or _is_meant_to_remember(trial))

    def inspect(backend: str) -> Failure | None:
        writer, how = with_expected(trial), "after it has been traced"
        twin = writer.over(twin="twin")
        twin.construct()
        twin.build()
        first = twin.invocation(twin.program.calls[0])
        # Whether it can be traced at all is for `graph` and `jit` to say.
        twin.add("call", _TRACING[Backend(backend).name].format(first))
        twin.run("actual", stage="again")
        script = writer.script()
        return compare_twins(trial, backend, script, "compiled", how, values=values, way=how)

    return trial.on_each(inspect, [b for b in trial.sound if Backend(b).name in _TRACING])


def stateful_gradient(trial: Trial) -> list[Failure]:
    """`gradients` freezes a layer's state. On torch it really changes, inside autograd's graph."""
    if not (_is_one_object(trial) and trial.is_one_call and _is_meant_to_remember(trial)):
        return []
    writer = trial.writer()
    writer.construct()
    writer.build()
    writer.add("backward", _TWO_STEPS.format(writer.invocation(writer.program.calls[0])))
    script = writer.script()

    def inspect(backend: str) -> Failure | None:
        error = trial.run(script, backend).error
        if not error or error.stage != "backward" or not gradients.has_gradient(trial, backend):
            return None
        expected = "A gradient at each step, as there is when the layer's state is frozen."
        failure = trial.raised("wrong-gradient", backend, error, script, expected)
        return replace(failure, way="in two steps of training")

    return trial.on_each(inspect, [b for b in trial.sound if Backend(b).name == "torch"])


ORACLES = [
    Oracle(reset_state, "equivalent calls"),
    Oracle(stateful_gradient, "equivalent calls"),
    Oracle(earlier_call, "equivalent calls", is_costly=True),
    Oracle(earlier_trace, "equivalent calls", is_costly=True),
]
