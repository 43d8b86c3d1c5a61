"""Mutations of a program's steps. Each is followed by a repair of the steps that it affects."""

import contextlib
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from kerasfuzz.corpus.calls import Call, with_call_added, with_call_changed
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.results import Results, ResultsOf, resolved
from kerasfuzz.corpus.traits import makes_a_mask
from kerasfuzz.corpus.values import Ref, Tensor, Value, find, map_tensors, put, tensors
from kerasfuzz.fuzz.declaration.context import NONSENSE
from kerasfuzz.fuzz.declaration.target import Target
from kerasfuzz.fuzz.mutation.arguments import mutated_call
from kerasfuzz.fuzz.targets.registry import Registry

# Layers that carry, consume or drop a mask, and that take whatever values come.
_COMMON_LAYERS = [
    f"keras.layers.{name}"
    for names in (
        "Dense Dense Activation Dropout Masking Softmax Flatten Permute RepeatVector EinsumDense",
        "LayerNormalization BatchNormalization GroupNormalization UnitNormalization",
        "LSTM GRU SimpleRNN Bidirectional TimeDistributed Conv1D MaxPooling1D ZeroPadding1D",
        "GlobalAveragePooling1D GlobalMaxPooling1D Cropping1D UpSampling1D Conv2D",
        "Add Add Multiply Concatenate",
    )
    for name in names.split()
]
# Most APIs do not take a given tensor, so this many are tried for each new step.
_ATTEMPTS = 6
# How often a new step is a common layer, by whether the program starts with a layer.
_COMMON_CHANCE = {True: 0.7, False: 0.15}
# How often a new step takes the last result. Taking an earlier one makes a branch.
_LAST_RESULT_CHANCE = 0.7
# How often a further tensor of a new step gives way to a result that fits, which joins branches.
_JOINING_CHANCE = 0.6
# What has no state gains little from a second call, so most attempts at one are dropped.
_STATELESS_SKIP_CHANCE = 0.8


@dataclass(frozen=True)
class Editor:
    """What a mutation works with."""

    registry: Registry
    rng: random.Random
    results_of: ResultsOf
    # APIs for new steps, beside the common layers.
    neighbours: Sequence[str] = ()
    # Programs to splice in.
    donors: Sequence[Program] = ()

    def results_before(self, program: Program, index: int) -> Results:
        start = program.with_steps(program.steps[:index])
        return self.results_of(start.pruned()) if start.calls else {}

    def candidates(self, program: Program) -> list[Target]:
        """Masks that go wrong between layers show only if a later layer reads them."""
        layers = [self.registry[name] for name in _COMMON_LAYERS if name in self.registry.catalog]
        if makes_a_mask(program) and self.rng.random() < 0.5:
            layers = [target for target in layers if "mask" in target.domains]
        others = [t for name in self.neighbours if (t := self.registry[name]).api.takes_results]
        follows_a_layer = self.registry[program.target].api.kind == "layer"
        is_common = not others or self.rng.random() < _COMMON_CHANCE[follows_a_layer]
        return self.rng.choices(layers if is_common else others, k=_ATTEMPTS)

    def call_on(self, source: Ref, results: Results, targets: list[Target]) -> Call | None:
        """Return a valid call that takes `source`, and any other results that happen to fit."""
        for target in targets:
            name, usual = _input_of(target), target.generate(self.rng, attempts=2)
            if not usual or not tensors(usual.args.get(name)):
                continue
            given: Value = results[source]
            ref: Value = source
            if isinstance(usual.args[name], list):
                other = self.rng.choice(_alike(given, results))
                given, ref = [given, results[other]], [source, other]
            with contextlib.suppress(
                *NONSENSE
            ):  # A declaration expects only its own kind of input.
                call = target.generate(self.rng, {name: given}, attempts=2)
                if call and (target.is_guessed or target.label(call).validity == "valid"):
                    return self._branched(put(call, ("args", name), ref), results)
        return None

    def _branched(self, call: Call, results: Results) -> Call:
        def taken(_: object, tensor: Tensor) -> Tensor | Ref:
            alike = _alike(tensor, results) if tensor.is_float and tensor.values is None else []
            is_joined = alike and self.rng.random() < _JOINING_CHANCE
            return self.rng.choice(alike) if is_joined else tensor

        return replace(call, args=map_tensors(call.args, taken))

    def repaired(self, program: Program, start: int) -> Program | None:
        """Make each call from step `start` on fit what it is given. Drop any that cannot."""
        for name in [step.name for step in program.calls if program.index(step) >= start]:
            if step := program.by_name.get(name):
                program = self._fitted(program, step) or program.without([name])
        return program.pruned() if program.calls else None

    def _fitted(self, program: Program, step: Step) -> Program | None:
        calls = self._calls_so_far(program, step)
        target = self.registry[calls[0].target]
        if find(Ref, calls):
            return None
        if target.is_guessed or target.label(*calls).validity == "valid":
            return program
        if len(calls) > 1:  # Its object is made, and built for the first call.
            later = None if step.refs else target.later_call(calls[0], self.rng)
            return later and put(program, (program.index(step),), replace(step, args=later.args))
        pinned = [name for name, value in step.args.items() if find(Ref, value)]
        with contextlib.suppress(*NONSENSE):
            call = target.repair(calls[0], self.rng, pinned=pinned)
            return call and with_call_changed(program, step, _rewired_like(step, call))
        return None

    def _calls_so_far(self, program: Program, step: Step) -> list[Call]:
        """Return the call of `step`, after any earlier ones on its object."""
        index = program.index(step)
        results = self.results_before(program, index) if program.has_data_flow else {}
        alike = (s for s in program.calls if s.receiver == step.receiver and s.receiver)
        steps = [*(s for s in alike if program.index(s) < index), step]
        return [resolved(program, each, results, self.registry.catalog) for each in steps]


def _input_of(target: Target) -> str:
    names = [parameter.name for parameter in target.api.call]
    return "y_pred" if "y_pred" in names else next(iter(names), "")


def _alike(tensor: Tensor, results: Results) -> list[Ref]:
    return [ref for ref, x in results.items() if (x.shape, x.dtype) == (tensor.shape, tensor.dtype)]


def _rewired_like(step: Step, call: Call) -> Call:
    taken = {name: value for name, value in step.args.items() if find(Ref, value)}
    return replace(call, args=call.args | taken)


def _inserted(program: Program, index: int, call: Call, old: Ref | None = None) -> Program:
    """Put `call` before step `index`. Later steps take its result in the place of `old`."""
    added = with_call_added(program, call).steps[len(program.steps) :]
    later = program.with_steps(program.steps[index:])
    later = later.replacing({old: Ref(added[-1].name)} if old else {})
    return program.with_steps([*program.steps[:index], *added, *later.steps])


def append_a_step(program: Program, editor: Editor) -> Program | None:
    if not (results := editor.results_of(program)):
        return None
    is_last = editor.rng.random() < _LAST_RESULT_CHANCE
    source = list(results)[-1] if is_last else editor.rng.choice(list(results))
    call = editor.call_on(source, results, editor.candidates(program))
    return call and with_call_added(program, call)


def insert_a_step(program: Program, editor: Editor) -> Program | None:
    index = program.index(step := editor.rng.choice(program.calls)) + 1
    results, old = editor.results_before(program, index), Ref(step.name)
    call = editor.call_on(old, results, editor.candidates(program)) if old in results else None
    return call and editor.repaired(_inserted(program, index, call, old), index)


def replace_a_step(program: Program, editor: Editor) -> Program | None:
    if not (fed := [step for step in program.calls if step.refs]):
        return None
    index = program.index(step := editor.rng.choice(fed))
    results, source = editor.results_before(program, index), step.refs[0]
    call = (
        editor.call_on(source, results, editor.candidates(program)) if source in results else None
    )
    changed = call and _inserted(program, index, call, Ref(step.name)).without([step.name])
    return changed and editor.repaired(changed, index)


def delete_a_step(program: Program, editor: Editor) -> Program | None:
    """Later steps take its input instead. The first call stays: it is the program's target."""
    if len(program.calls) < 2:
        return None
    step = editor.rng.choice(program.calls[1:])
    bypassed = program.replacing({Ref(step.name): ref for ref in step.refs[:1]})
    return editor.repaired(bypassed.without([step.name]), program.index(step))


def rewire_a_step(program: Program, editor: Editor) -> Program | None:
    """Feed an argument from another earlier result."""
    index = program.index(step := editor.rng.choice(program.calls))
    results = editor.results_before(program, index)
    inputs = [*find(Ref, step), *(at for at, x in tensors(step).items() if x.is_float)]
    if not results or not inputs:
        return None
    address, source = editor.rng.choice(inputs), editor.rng.choice(list(results))
    return editor.repaired(put(program, (index, *address), source), index)


def call_an_object_again(program: Program, editor: Editor) -> Program | None:
    """On a result that fits, so that two branches share it, or else at other sizes."""
    step = editor.rng.choice(program.calls)
    results = editor.results_of(program) if len(program.calls) > 1 else {}
    call = resolved(program, step, results, editor.registry.catalog)
    target = editor.registry[call.target]
    is_stateless = call.api.kind in ("function", "loss")
    if find(Ref, call) or (is_stateless and editor.rng.random() < _STATELESS_SKIP_CHANCE):
        return None
    name = _input_of(target)
    if isinstance(x := call.args.get(name), Tensor) and (alike := _alike(x, results)):
        later: Call | None = put(call, ("args", name), editor.rng.choice(alike))
    else:
        later = target.later_call(call, editor.rng)
    return later and with_call_added(program, later, step.receiver)


def splice_another_program(program: Program, editor: Editor) -> Program | None:
    """Run a donor's steps on this program's last result."""
    if not editor.donors or not (results := editor.results_of(program)):
        return None
    donor = editor.rng.choice(editor.donors).forward.pruned().apart_from(program)
    first = donor.calls[0]
    if not editor.registry[donor.target].api.takes_results:
        return None
    if not (inputs := [at for at, x in tensors(first).items() if x.is_float]):
        return None
    fed = put(donor, (donor.index(first), *inputs[0]), list(results)[-1])
    return editor.repaired(program.with_steps([*program.steps, *fed.steps]), len(program.steps))


def call_at(program: Program, step: Step, editor: Editor) -> Call | None:
    """Return the call of `step`, if all that it takes is known."""
    results = editor.results_before(program, program.index(step)) if step.refs else {}
    call = resolved(program, step, results, editor.registry.catalog)
    return None if find(Ref, call) else call


def with_another_call(program: Program, step: Step, new: Call, editor: Editor) -> Program | None:
    changed = with_call_changed(program, step, _rewired_like(step, new))
    return editor.repaired(changed, changed.index(step) + (not step.refs))


def change_a_call(program: Program, editor: Editor) -> Program | None:
    """Mutate one call's own arguments. The first call is the target, and gets most turns."""
    step = program.calls[0] if editor.rng.random() < 0.5 else editor.rng.choice(program.calls)
    call = call_at(program, step, editor)
    new = call and mutated_call(call, editor.registry[call.target], editor.rng)
    return new and with_another_call(program, step, new, editor)


Mutation: TypeAlias = Callable[[Program, Editor], Program | None]
GROWING: list[Mutation] = [*[append_a_step] * 6, call_an_object_again, splice_another_program]
CHANGING: list[Mutation] = [
    *[change_a_call] * 6,
    append_a_step,
    insert_a_step,
    replace_a_step,
    delete_a_step,
    rewire_a_step,
    call_an_object_again,
    splice_another_program,
]
