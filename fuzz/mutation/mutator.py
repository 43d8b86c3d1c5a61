"""Chooses a program to start from, and what to do to it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.formats import with_default_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.traces import Hint
from kerasfuzz.corpus.traits import makes_a_mask
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.values import Object, Ref, find, tensors, walk
from kerasfuzz.fuzz.declaration.target import Target
from kerasfuzz.fuzz.mutation import structure
from kerasfuzz.fuzz.mutation.arguments import hide_sizes, mutated_call
from kerasfuzz.fuzz.mutation.hints import hinted_calls
from kerasfuzz.fuzz.mutation.invalidation import Flaws, invalidated, with_each_flaw
from kerasfuzz.fuzz.mutation.models.steps import MUTATIONS, with_options
from kerasfuzz.fuzz.mutation.models.templates import from_template, trained_by
from kerasfuzz.fuzz.mutation.optimizers import stepped
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.mutation.training import trained, trained_with
from kerasfuzz.fuzz.targets.labels import is_made_of_layers
from kerasfuzz.fuzz.targets.model_labels import model_calls

# In real models the batch size is nearly always unknown, and often a length too.
_HIDING_CHANCE = 0.2
# Many layers read an argument, and so trip over a bad one, only in training mode.
_TRAINING_MODE_CHANCE = 0.6
# Mutants resemble their parent, so with this many parents half of all programs are still fresh.
_FEW_PARENTS = 6
# A longer program seldom reaches more, and costs more to run and to minimize.
_MOST_CALLS = 8
_DRAWS_OF_A_SMALL_CALL = 4
_DRAWS_OF_OPTIONS, _OPTIONS_AT_ONCE = 16, 4
# These only pass through to `add_weight`, and a layer has up to a dozen.
_OF_WEIGHTS = re.compile("_(initializer|regularizer|constraint)$")
# In elements, or as a number. With more, a check takes seconds.
_LARGEST_PARENT = 5000


def is_small(program: Program) -> bool:
    numbers = (
        x for at, x in walk(program) if type(x) is int and at[-1] not in ("seed", "sampling_rate")
    )
    return max([0, *numbers, *(x.size for x in tensors(program).values())]) <= _LARGEST_PARENT


@dataclass(frozen=True)
class Mix:
    """The shares of each kind of program. The engine's tuning table says why they are so."""

    invalid: float
    composed: float
    trained: float
    in_fit: float
    called_again: float
    fresh: float


@dataclass(frozen=True)
class Mutator:
    target: Target
    editor: Editor
    mix: Mix
    parents: Sequence[Program] = ()
    # Says how much is new in a call. Of `draws` calls, only the most novel is used.
    novelty: Callable[[Call], float] = lambda call: 0
    draws: int = 1

    def next_program(self) -> Program | None:
        """Return a program that calls the target, or None if this attempt came to nothing."""
        return self._finished(self._draw)

    def next_mutant(self, parent: Program) -> Program | None:
        """Like `next_program`, but always from `parent`."""
        if len(parent.calls) > 1 or parent.model_steps:
            return self._finished(lambda: self.mutated(parent))
        return self._finished(lambda: structure.change_a_call(parent, self.editor))

    def flawed(self, each_way: Flaws = with_each_flaw) -> Iterator[Program]:
        """Yield a small call with each rule broken in turn, which leaves little to minimize."""
        target, rng = self.target, self.editor.rng
        calls = filter(None, (target.generate(rng) for _ in range(_DRAWS_OF_A_SMALL_CALL)))
        valid = (each for each in calls if target.label(each).validity == "valid")
        if call := min(valid, key=lambda each: len(each.arguments), default=None):
            finished = (self._finished(x.pruned) for x in each_way(target, call, rng))
            yield from filter(None, finished)

    def with_each_option(self) -> Iterator[Program]:
        """Yield a few calls that between them give every option, however seldom it is drawn."""
        target, rng, parameters = self.target, self.editor.rng, self.target.api.parameters
        own = (n for n, x in target.domains.items() if x.chance and not parameters[n].inherited)
        left = [name for name in own if not (parameters[name].required or _OF_WEIGHTS.search(name))]
        for _ in range(_DRAWS_OF_OPTIONS):
            if not (call := left and target.generate(rng, attempts=2)):
                continue
            fresh = rng.sample(left, min(len(left), _OPTIONS_AT_ONCE))
            call = target.repair(call, rng, fresh=fresh, attempts=2)
            given = call.arguments.items() if call else ()
            new = [name for name, x in given if name in left and not parameters[name].is_default(x)]
            if call and new and (program := self._finished(call.alone)):
                left = [name for name in left if name not in new]
                yield program

    def hinted(self, parent: Program, hints: Sequence[Hint]) -> Iterator[Program]:
        """Yield the mutants of `parent` that follow `hints`, the likeliest first."""
        registry, rng = self.editor.registry, self.editor.rng
        for call, put_back in self._open_calls(parent):
            calls = hinted_calls(call, registry[call.target], hints, rng)
            mutants = (self._finished(partial(put_back, new)) for new in calls)
            yield from (each for each in mutants if each and is_small(each))

    def _open_calls(self, program: Program) -> Iterator[tuple[Call, Callable[[Call], Any]]]:
        """Yield the calls that can be changed by themselves, each with how to put it back."""
        for name, options in model_calls(program, self.editor.registry).items():
            step = program.by_name[name]
            if options.target in self.editor.registry.targets and step.verb != "model":
                yield options, partial(with_options, program, step)
        for step in {program.api_of(x): x for x in reversed(program.calls)}.values():
            if not program.model_steps and (call := structure.call_at(program, step, self.editor)):
                yield call, partial(structure.with_another_call, program, step, editor=self.editor)

    def _finished(self, make: Callable[[], Program | None]) -> Program | None:
        try:
            program = make()
            return program and validated(with_default_data(program), self.editor.registry.catalog)
        except InputError:  # Too large, or it names what this Keras lacks.
            return None

    def _chance(self, share: float) -> bool:
        return self.editor.rng.random() < share

    def _draw(self) -> Program | None:
        if self.target.api.needs_a_model:
            return self._with_a_model()
        if self._chance(self.mix.invalid):
            call = self._call()
            return call and (self._invalid(call) or call.alone())
        is_composed = self._chance(self.mix.composed) and self.target.api.takes_results
        longer = [each for each in self.parents if len(each.calls) > 1 or each.model_steps]
        if is_composed and longer and not self._is_fresh(longer):
            return self.mutated(self.editor.rng.choice(longer))
        calls = filter(None, (self._call() for _ in range(self.draws)))
        if not (call := max(calls, key=self.novelty, default=None)):
            return None
        program = call.alone()
        if self.target.label(call).validity == "invalid":
            return program
        if call.api.kind == "optimizer" and self._chance(self.mix.in_fit):
            init = {n: x for n, x in call.init.items() if n not in call.api.set_up}
            return trained_by(Object(call.target, init), self.editor)
        if call.api.family == "optimizers":
            return stepped(call, self.editor)
        if call.api.kind in ("layer", "loss") and self._chance(self.mix.trained):
            return self._trained(call) or program
        if is_composed or (makes_a_mask(program) and self._chance(self.mix.composed)):
            return self._edited(program, structure.GROWING, self.editor.rng.randint(1, 3))
        if self._chance(self.mix.called_again):
            return structure.call_an_object_again(program, self.editor) or program
        return program

    def _with_a_model(self) -> Program | None:
        parents = [each for each in self.parents if each.model_steps]
        if self._is_fresh(parents):
            return from_template(self.target.name, self.editor)
        return self._edited(self.editor.rng.choice(parents), MUTATIONS, 2)

    def mutated(self, program: Program) -> Program | None:
        """Of a model, change the part that the target is: its graph, or what is done with it."""
        if program.model_steps and not self.target.api.takes_results:
            return self._edited(program, MUTATIONS, 2)
        editor = replace(self.editor, neighbours=(), donors=()) if program.model_steps else None
        count = self.editor.rng.choice((1, 1, 2, 3))
        forward = self._edited(program.forward.pruned(), structure.CHANGING, count, editor)
        return trained(forward, editor, like=program) if editor else forward

    def _edited(
        self,
        program: Program,
        mutations: list[structure.Mutation],
        count: int,
        editor: Editor | None = None,
    ) -> Program:
        for mutation in self.editor.rng.choices(mutations, k=count):
            edited = mutation(program, editor or self.editor)
            program = edited if edited and len(edited.calls) <= _MOST_CALLS else program
        return program

    def _trained(self, call: Call) -> Program | None:
        if call.api.kind == "loss":
            return trained_with(call, self.editor)
        layers_only, count = replace(self.editor, neighbours=()), self.editor.rng.randint(0, 2)
        forward = self._edited(call.alone(), [structure.append_a_step], count, layers_only)
        return (
            trained(forward, layers_only)
            if is_made_of_layers(forward, layers_only.registry)
            else None
        )

    def _is_fresh(self, parents: Sequence[Program]) -> bool:
        return self._chance(max(self.mix.fresh, _FEW_PARENTS / (_FEW_PARENTS + len(parents))))

    def _call(self) -> Call | None:
        """Return a valid call of the target: a new one, or a mutant of a parent's."""
        target, rng, catalog = self.target, self.editor.rng, self.editor.registry.catalog
        if not self._is_fresh(self.parents):
            parent = rng.choice(self.parents).forward
            old = Call.at(parent, parent.calls[0], catalog)
            if old.target == target.name and not find(Ref, old):
                return mutated_call(old, target, rng)
        call = target.generate(rng)
        if call and self._chance(_HIDING_CHANCE):
            call = hide_sizes(call, target, rng) or call
        return mutated_call(call, target, rng) if call and self._chance(0.5) else call

    def _invalid(self, call: Call) -> Program | None:
        """Bad input gets past the symbolic call where sizes are unknown, and harms in training."""
        target, rng = self.target, self.editor.rng
        if not (target.is_guessed or target.label(call).validity == "valid"):
            return None  # A doubtful argument beside the broken rule could be what really fails.
        if self._chance(_HIDING_CHANCE):
            call = hide_sizes(call, target, rng) or call
        is_own = "training" in target.domains and not target.api.parameters["training"].inherited
        if is_own and self._chance(_TRAINING_MODE_CHANCE):
            call = replace(call, args={**call.args, "training": True})
        return invalidated(target, call, rng)
