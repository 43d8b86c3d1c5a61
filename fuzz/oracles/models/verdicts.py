"""What the oracles of models share: running a script, comparing two, and whom to blame."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Error, Failure, Leaf, Outcome
from kerasfuzz.corpus.models import model_script, stage_of
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.corpus.values import Object, find
from kerasfuzz.fuzz.oracles import precision
from kerasfuzz.fuzz.oracles.comparison import Difference, coarsest_dtype, difference, scale
from kerasfuzz.fuzz.oracles.models.running import able
from kerasfuzz.fuzz.oracles.trial import Trial


def sides(trial: Trial) -> list[str]:
    return [*able(trial.program, trial.sound)] if trial.program.model_steps else []


def run(trial: Trial, backend: str, program: Program, muted: Collection[str] = ()) -> Outcome:
    return trial.run(model_script(program, trial.catalog, muted), backend)


def working(trial: Trial) -> list[str]:
    """Return the backends on which the program runs to its end."""
    return [each for each in sides(trial) if not run(trial, each, trial.program).error]


def call_of(trial: Trial, step: Step) -> Call:
    """Return the call that a step is, or for a layer's method the call of that layer."""
    layers = zip(trial.program.calls, trial.calls, strict=True)
    of_its_layer = (call for each, call in layers if each.receiver == step.receiver)
    return trial.model_calls.get(step.name) or next(of_its_layer, trial.call)


def _parts(trial: Trial) -> list[Call]:
    """Return the calls of the model's layers, and of what it is compiled and fitted with."""
    compiled = find(Object, [step.args for step in trial.program.model_steps]).values()
    made = [Call(trial.catalog[each.name], each.init) for each in compiled]
    callbacks = [call for call in trial.model_calls.values() if call.api.family == "callbacks"]
    return [*trial.calls, *made, *callbacks]


def culprit(trial: Trial, error: Error) -> Call:
    """Blame the innermost part whose own code was running, or else the step that raised."""
    by_file = {site.file: call for call in _parts(trial) for site in call.api.sites.values()}
    by_file = {file: call for file, call in by_file.items() if not file.endswith(_ROOT_CLASSES)}
    inner = (by_file[frame.file] for frame in reversed(error.frames) if frame.file in by_file)
    steps = [step for step in trial.program.model_steps if stage_of(step) == error.stage]
    return next(inner, call_of(trial, steps[-1]) if steps else trial.call)


# Every layer, loss, metric and optimizer runs through one of these.
_ROOT_CLASSES = ("/layer.py", "/loss.py", "/metric.py", "/base_optimizer.py", "/operation.py")


def beyond_rounding(
    trial: Trial,
    backend: str,
    actual: Sequence[Leaf],
    expected: Sequence[Leaf],
    muted: Collection[str] = (),
    bound: float = 0.0,
    values: bool = True,
) -> Difference | None:
    """`bound` is allowed on top, relative to the larger of the result and 1."""
    dtype = coarsest_dtype(trial.program)
    numeric = [leaf.numbers for leaf in expected if leaf.is_inexact]
    slack = bound * max([1.0, *map(scale, numeric)])
    found = difference(actual, expected, dtype, slack, values=values)
    if not found or not found.is_numeric:
        return found
    slack += precision.noise(trial, backend, lambda p: model_script(p, trial.catalog, muted))
    if not (found := difference(actual, expected, dtype, slack)):
        trial.excused.add(("rounding", backend))
    return found


def in_turn(first: Script, second: Script) -> Script:
    """Join two scripts that each make their own objects. What they both set up is said once."""
    shared = {each for each in first.statements if each.stage == "setup"}
    own = [each for each in second.statements if each.stage == "setup"]
    # A variable that the two define otherwise must be defined anew, and so must all after it.
    names = {each.code.partition(" =")[0] for each in shared}
    is_apart = any(each not in shared and each.code.partition(" =")[0] in names for each in own)
    early = [
        each for each in own if each not in shared and each.code.startswith(("import", "jax."))
    ]
    later = [x for x in second.statements if x not in early and (is_apart or x not in shared)]
    expected = [
        Statement("expected", x.code) if x.stage != "setup" else x for x in first.statements
    ]
    return replace(second, statements=(*early, *expected, *later))


def blaming(failure: Failure, call: Call, **words: str) -> Failure:
    return replace(failure, call=call, site=call.api.sites.get("call"), **words)  # type: ignore[arg-type]
