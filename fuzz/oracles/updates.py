"""Scripts that compare what optimizers add to their variables.

The variables themselves would not do: their tolerance can be larger than a whole update.
"""

from dataclasses import replace

from kerasfuzz.corpus.failure import OWN_STAGE, Failure
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Script, expression
from kerasfuzz.corpus.values import Ref, find
from kerasfuzz.fuzz.oracles.comparison import coarsest_dtype
from kerasfuzz.fuzz.oracles.precision import beyond_rounding
from kerasfuzz.fuzz.oracles.trial import Trial

_UPDATE = """\
def update(variables):
    return [keras.ops.subtract(v, first) for v, first in zip(variables, {start})]"""
# What fails here has failed in the program itself, or is no part of it.
_PLAIN_STAGES = ("setup", "init", "call", OWN_STAGE)


def is_one_object(trial: Trial) -> bool:
    """Say whether the program only makes one object from literals, and calls it."""
    is_plain = trial.program.is_one_api and trial.has_only_calls
    return is_plain and bool(trial.sound) and not find(Ref, trial.calls)


def is_stepping(trial: Trial) -> bool:
    return trial.api.kind == "optimizer" and is_one_object(trial)


def has_exact_updates(trial: Trial) -> bool:
    """In half precision, most of an update is rounding."""
    return coarsest_dtype(trial.program) == "float32"


def optimizer_of(writer: Writer) -> str:
    return writer.variable(writer.program.calls[0].receiver)


def variables_of(writer: Writer) -> str:
    return writer.updated(writer.program.calls[0])


def start_of(writer: Writer) -> str:
    return next(expression(s.args["variables"]) for s in writer.program.steps if s.method)


def gradients_of(writer: Writer) -> list[str]:
    """Return the expression for each step's list."""
    return [expression(step.args["grads"]) for step in writer.program.calls]


def after_its_steps(trial: Trial) -> Writer:
    writer = trial.writer()
    writer.construct()
    writer.add("call", "\n".join(map(writer.invocation, writer.program.calls)))
    return writer


def with_update(trial: Trial, result: str) -> Writer:
    """Start a script that has the program's update in `result`, and a function `update`."""
    writer = after_its_steps(trial)
    writer.add(OWN_STAGE, _UPDATE.format(start=start_of(writer)))
    writer.add(OWN_STAGE, f"{result} = update({variables_of(writer)})")
    return writer


def add_twin(writer: Writer, *without: str) -> Writer:
    """Build the same optimizer, less some arguments, for variables of its own."""
    steps = (
        replace(step, args={name: x for name, x in step.args.items() if name not in without})
        for step in writer.program.steps
    )
    twin = writer.over(writer.program.with_steps(steps), "twin")
    with writer.as_stage(OWN_STAGE):
        twin.construct()
    return twin


def compare_updates(
    trial: Trial,
    backend: str,
    script: Script,
    way: str,
    evidence: str = "`apply` gives",
    *,
    kind: str = "wrong-value",
    headline: str = "",
) -> Failure | None:
    """Compare `actual`, which is computed in this `way`, with `expected`."""
    outcome = trial.run(script.returning("actual", "expected"), backend)
    if error := outcome.error:
        if error.stage in _PLAIN_STAGES and not error.is_death:
            return None
        return replace(trial.raised(kind, backend, error, script, f"It works {way}."), way=way)
    actual, expected = outcome.values["actual"], outcome.values["expected"]
    if not (found := beyond_rounding(trial, backend, actual, expected, has_exact_updates(trial))):
        return None
    failure = trial.failure(
        kind,
        backend,
        found.symptom,
        actual=f"{way[0].upper()}{way[1:]}, the variables move by {found.side(actual)}",
        expected=f"{found.side(expected)}, as {evidence}.",
        script=script,
        assertion=found.assertion("actual", "expected"),
    )
    # What a headline names, such as accumulation, is not in the optimizer's own `update_step`.
    return replace(failure, way=way, headline=headline, site=None if headline else failure.site)


def write_stateless_steps(twin: Writer, apply: str, stage: str) -> None:
    """Take the steps by the function `apply`, which stands for the twin's `stateless_apply`."""
    twin.add(
        OWN_STAGE,
        f"values = [keras.ops.copy(v.value) for v in {variables_of(twin)}]\n"
        f"state = [keras.ops.copy(v.value) for v in {optimizer_of(twin)}.variables]",
    )
    steps = (f"values, state = {apply}(state, {grads}, values)" for grads in gradients_of(twin))
    twin.add(stage, "\n".join(steps))
    twin.add(OWN_STAGE, "actual = update(values)")
