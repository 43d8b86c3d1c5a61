"""Runs a failing program again with a sound built-in in the place of the user's class."""

import math
from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program, Step, unused_name
from kerasfuzz.corpus.training import PLAIN_LOSS, SGD
from kerasfuzz.corpus.validation import usable
from kerasfuzz.corpus.values import Arguments, Object, Ref, Tensor, Value, find, map_each, tensors
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.example import ExampleTarget
from kerasfuzz.triage.signatures import fingerprint

# By the kind of the user's class. What stands in for a layer depends on its shapes.
_BUILT_INS = {
    "loss": PLAIN_LOSS,
    "metric": "keras.metrics.MeanSquaredError",
    "optimizer": SGD,
}


class _Layers:
    """Writes the steps that take the place of one call. The last has that call's name."""

    def __init__(self, program: Program, step: Step, call: Call) -> None:
        self.steps: list[Step] = []
        self._taken, self._name = set(program.by_name), step.name
        self._policy = {name: x for name, x in call.init.items() if name == "dtype"}

    def _fresh(self, suffix: str) -> str:
        self._taken.add(name := unused_name(f"{self._name}_{suffix}", self._taken))
        return name

    def add(self, layer: str, inputs: Value, **init: Value) -> Ref:
        made, result = self._fresh("layer"), self._fresh("out")
        self.steps += [
            Step("new", made, init | self._policy, f"keras.layers.{layer}"),
            Step("call", result, {"inputs": inputs}, receiver=made),
        ]
        return Ref(result)

    def finished(self) -> list[Step]:
        return [*self.steps[:-1], replace(self.steps[-1], name=self._name)]


def _in_place_of_a_layer(trial: Trial, step: Step, call: Call) -> list[Step]:
    """They take the same inputs and, if it is known, give an output of the same shape."""
    given = {at: x for kind in (Ref, Tensor) for at, x in find(kind, step.args).items()}
    shapes = [x.shape for x in tensors(call.args).values()]
    output, layers = trial.results.get(Ref(step.name)), _Layers(trial.program, step, call)
    first = next(iter(given.values()), None)
    if output is None or not output.rank:
        layers.add("Identity", first)
    elif shapes != [output.shape]:
        flat = [layers.add("Flatten", each) for each in given.values()]
        joined = layers.add("Concatenate", flat) if flat[1:] else next(iter(flat), None)
        dense = layers.add("Dense", joined, units=math.prod(output.shape[1:]))
        layers.add("Reshape", dense, target_shape=output.shape[1:])
    elif any(trial.plain(each).has_weights for each in trial.answering):
        layers.add("Dense", first, units=output.shape[-1])
    else:
        layers.add("Identity", first)
    return layers.finished()


def _with_other_layers(trial: Trial, target: ExampleTarget) -> Program:
    program = trial.program
    new = {step.name: list[Step]() for step in program.steps if program.api_of(step) == target.name}
    for step, call in zip(program.calls, trial.calls, strict=True):
        if call.target == target.name:
            new[step.name] = _in_place_of_a_layer(trial, step, call)
    return program.with_steps(each for old in program.steps for each in new.get(old.name, [old]))


def _with_another_class(program: Program, target: ExampleTarget, built_in: str) -> Program:
    own = (parameter.name for parameter in target.api.call)
    is_paired = target.api.kind != "optimizer"
    names = dict(zip(own, ("y_true", "y_pred"), strict=False)) if is_paired else {}

    def renamed(args: Arguments) -> Arguments:
        return {names.get(name, name): value for name, value in args.items()}

    def changed(step: Step) -> Step:
        if step.api == target.name:
            return replace(step, api=built_in, args={})
        is_its_call = program.api_of(step) == target.name
        return replace(step, args=renamed(step.args)) if is_its_call else step

    changed_steps = program.with_steps(map(changed, program.steps))
    return map_each(
        Object, changed_steps, lambda _, x: Object(built_in) if x.name == target.name else x
    )


def _stand_in(trial: Trial, target: ExampleTarget, backends: list[str]) -> Trial | None:
    """It keeps the label, so that the oracles ask of it what they asked of the user's class."""
    if built_in := _BUILT_INS.get(target.api.kind):
        program = _with_another_class(trial.program, target, built_in)
    elif target.api.kind == "layer":
        program = _with_other_layers(trial, target)
    else:
        return None
    if not (valid := usable([program], trial.catalog)):
        return None
    return Trial(trial.runner, valid[0], backends, trial.declared_label)


def _symptom(failure: Failure, backend: str) -> object:
    result = failure.results[backend]
    raised = None if isinstance(result, str) else (result.stage, fingerprint(result))
    return failure.kind, failure.symptom, raised


def fails_with_a_built_in_too(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """Then the fault is the program's, or Keras's."""
    backend = failure.backends[0]
    sides = failure.backends if failure.is_undecided else (backend, *failure.witnesses)
    other = _stand_in(trial, target, list(dict.fromkeys(sides)))
    found = judge(other, [failure.oracle]) if other else []
    wanted = _symptom(failure, backend)
    if not any(backend in each.backends and _symptom(each, backend) == wanted for each in found):
        return False
    # One that cannot take the example, as MSE cannot take class indices, proves nothing.
    on_the_example = _stand_in(trial.variant(target.example.alone()), target, [backend])
    return bool(on_the_example and on_the_example.answering)
