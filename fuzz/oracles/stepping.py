"""Scripts that compare what optimizers add to their variables.

The variables themselves would not do: their tolerance can be larger than a whole update.
"""

from dataclasses import replace
from typing import Any

from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Script, expression
from kerasfuzz.corpus.values import Ref, find
from kerasfuzz.fuzz.oracles.relations import Equal
from kerasfuzz.fuzz.oracles.sides import Side
from kerasfuzz.fuzz.oracles.trial import Trial

MOVES = "the variables move by"
_UPDATE = """\
def update(variables):
    return [keras.ops.subtract(v, first) for v, first in zip(variables, {start})]"""


def is_stepping(trial: Trial) -> bool:
    return trial.api.kind == "optimizer" and trial.is_one_object and not find(Ref, trial.calls)


def has_exact_updates(trial: Trial) -> bool:
    """In half precision, most of an update is rounding."""
    return trial.precision == "float32"


def variables_of(writer: Writer) -> str:
    return writer.updated(writer.program.calls[0])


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
    start = next(expression(s.args["variables"]) for s in writer.program.steps if s.method)
    writer.add(OWN_STAGE, _UPDATE.format(start=start))
    writer.add(OWN_STAGE, f"{result} = update({variables_of(writer)})")
    return writer


def with_another(writer: Writer, *without: str) -> Writer:
    """Build the same optimizer as `other`, less some arguments, for variables of its own."""
    steps = (
        replace(step, args={name: x for name, x in step.args.items() if name not in without})
        for step in writer.program.steps
    )
    other = writer.over(writer.program.with_steps(steps), "other")
    with writer.as_stage(OWN_STAGE):
        other.construct()
    return other


def moves_alike(trial: Trial, script: Script, way: str, **options: Any) -> Equal:
    """The script's `actual`, which is computed in this `way`, is its `expected`."""
    options.setdefault("evidence", "`apply` gives")
    options["values"] = has_exact_updates(trial)
    sides = Side(script, "actual"), Side(script, "expected")
    return Equal(*sides, way=way, says=MOVES, wanted=f"It works {way}.", **options)


def write_stateless_steps(other: Writer, apply: str, stage: str) -> None:
    """Take the steps by the function `apply`, which stands for `other.stateless_apply`."""
    other.add(
        OWN_STAGE,
        f"values = [keras.ops.copy(v.value) for v in {variables_of(other)}]\n"
        f"state = [keras.ops.copy(v.value) for v in {other.subject}.variables]",
    )
    steps = (f"values, state = {apply}(state, {grads}, values)" for grads in gradients_of(other))
    other.add(stage, "\n".join(steps))
    other.add(OWN_STAGE, "actual = update(values)")
