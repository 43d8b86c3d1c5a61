"""A program, and what it gives as it is written: all that an oracle has to go by."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from kerasfuzz.corpus.backends import Backend, by_cost
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Error, Label, Leaf, Outcome
from kerasfuzz.corpus.models import model_script
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer, forward_writer, write_forward
from kerasfuzz.corpus.results import Results, read_results, resolved, with_results
from kerasfuzz.corpus.script import Named, Script
from kerasfuzz.corpus.training import ESSENTIALS, able, plainest
from kerasfuzz.corpus.traits import (
    EMPTY,
    UNKNOWN_SIZE,
    Trait,
    data_traits,
    has_empty_data,
    makes_a_mask,
    traits,
)
from kerasfuzz.corpus.values import Value, find, tensors
from kerasfuzz.fuzz.declaration.resolution import Resolution
from kerasfuzz.fuzz.declaration.target import USER_CODE
from kerasfuzz.fuzz.executor.runner import Runner
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.comparison import coarsest_dtype
from kerasfuzz.fuzz.targets import labels
from kerasfuzz.fuzz.targets.example import is_of_the_class
from kerasfuzz.fuzz.targets.model_labels import DECLARED_STEPS, UNDECLARED_STEPS, model_calls


@dataclass
class Log:
    """What the judge has noted of a trial, beside its failures."""

    # (rule, backend) for each intended difference.
    excused: set[tuple[str, str]] = field(default_factory=set)
    # (oracle, reason) for each time that one could not tell.
    skipped: set[tuple[str, str]] = field(default_factory=set)
    # (oracle, backend) where a side that is the oracle's own has run to its end.
    exercised: set[tuple[str, str]] = field(default_factory=set)
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))


class Trial:
    def __init__(
        self,
        workers: Workers | Runner,
        program: Program,
        backends: Sequence[str],
        label: Label | None = None,
    ) -> None:
        self.runner = workers if isinstance(workers, Runner) else Runner(workers)
        self.program, self.backends, self.log = program, by_cost(backends), Log()
        if makes_a_mask(program):
            able = [x for x in self.backends if self.runner.workers.handshake(x).carries_masks]
            self.backends = able or self.backends
        # If it is set, the relations that run the program in another way are left out.
        self.only_way = ""
        self.registry = self.runner.workers.registry
        self.catalog, self._declared = self.registry.catalog, label
        # The call that a failure is put down to: the one API's first, or else the program's last.
        self._blamed_call = 0 if program.is_one_api else -1
        self.target = self.registry[program.api_of(program.calls[self._blamed_call])]
        self.api = self.target.api

    def variant(self, program: Program, backends: Sequence[str] = ()) -> "Trial":
        other = Trial(self.runner, program, backends or self.backends)
        other.log.skipped = self.log.skipped
        return other

    def giving(self, name: str, value: Value) -> "Trial | None":
        """Return its one call with this argument, unless that is not valid or runs nowhere."""
        other = self.variant(self.call.giving(name, value).alone())
        is_valid = self.target.is_guessed or other.label.validity == "valid"
        return other if is_valid and other.answering else None

    # How it is written

    def writer(self) -> Writer:
        return self._start.copy()

    @cached_property
    def _start(self) -> Writer:
        return forward_writer(self.program, self.catalog)

    def built(self) -> Writer:
        """Start a script that has the program's objects, with their weights."""
        writer = self.writer()
        writer.construct()
        writer.build()
        return writer

    @cached_property
    def _written(self) -> Writer:
        return write_forward(self.writer())

    @cached_property
    def script(self) -> Script:
        """The steps that need no model. It reports every result, and the inputs as they end up."""
        return with_results(self._written, *(tensor.code for tensor in self.inputs))

    @cached_property
    def whole_script(self) -> Script:
        return model_script(self.program, self.catalog)

    @cached_property
    def inputs(self) -> list[Named]:
        return list({x.code: x for x in find(Named, self._written.program.calls).values()}.values())

    @property
    def has_only_calls(self) -> bool:
        return self._written.running_steps == self._written.program.calls

    @property
    def is_one_call(self) -> bool:
        return len(self.program.calls) == 1 and self.has_only_calls

    @property
    def is_one_object(self) -> bool:
        """Whether all that it does is to call one function or object on literals."""
        return self.program.is_one_api and self.has_only_calls

    @property
    def has_layers(self) -> bool:
        return bool(self._written.trainable_weights)

    # What it gives

    def plain(self, backend: str) -> Outcome:
        return self.runner.run(self.script, backend)

    def whole(self, backend: str) -> Outcome:
        return self.runner.run(self.whole_script, backend)

    def first_error(self, backend: str) -> Error | None:
        """Return what the program raises as it is written, its models included."""
        error = self.plain(backend).error
        return self.whole(backend).error if self.program.model_steps and not error else error

    def result(self, backend: str) -> list[Leaf]:
        return self.plain(backend).values["y"]

    @property
    def answering(self) -> list[Backend]:
        return [backend for backend in self.backends if not self.plain(backend).error]

    @property
    def working(self) -> list[Backend]:
        """The backends on which its models run to the end."""
        sides = able(self.program, self.answering) if self.program.model_steps else []
        return [each for each in sides if not self.whole(each).error]

    @cached_property
    def outputs(self) -> list[Leaf]:
        """The result in the shapes that most backends give."""
        results = list(map(self.result, self.answering))
        votes = Counter(tuple(leaf.shape for leaf in each) for each in results)
        return max(results, key=lambda x: votes[tuple(leaf.shape for leaf in x)], default=[])

    @property
    def symbolic_outputs(self) -> list[Leaf]:
        return next((self.plain(each).values.get("symbolic", []) for each in self.answering), [])

    @property
    def is_random(self) -> bool:
        """What follows a result that is not unique, such as an `argsort`, is as good as random."""
        is_open = any(self.registry[call.target].has_several_answers for call in self.calls)
        drew = (self.plain(each).drew_random_numbers for each in self.backends)
        return (is_open and len(self.calls) > 1) or any(drew)

    @property
    def has_one_answer(self) -> bool:
        return not (self.is_random or self.target.has_several_answers)

    @cached_property
    def results(self) -> Results:
        """What each call gave on the cheapest backend that runs it."""
        for backend in self.backends:
            if not self.plain(backend).error:
                return read_results(self._written, self.plain(backend))
        earlier = self.program.without([self.program.calls[-1].name])
        return self.results_of(earlier.pruned()) if earlier.calls else {}

    def results_of(self, program: Program) -> Results:
        return (self if program is self.program else self.variant(program)).results

    # What it is

    @cached_property
    def calls(self) -> list[Call]:
        """The program's calls, each with the tensors that it really got."""
        results = self.results if self.program.has_data_flow else {}
        return [resolved(self.program, step, results, self.catalog) for step in self.program.calls]

    @property
    def call(self) -> Call:
        return self.calls[self._blamed_call]

    @cached_property
    def context(self) -> Resolution:
        """The call as its declaration sees it."""
        return self.target.context(self.call)

    @cached_property
    def precision(self) -> str:
        return coarsest_dtype(self.program)

    @cached_property
    def model_calls(self) -> dict[str, Call]:
        return model_calls(self.program, self.registry)

    @cached_property
    def traits(self) -> frozenset[Trait]:
        if not self.program.model_steps:
            return traits(self.program, self.calls)
        # Every model has inputs and an unknown batch size, so only its options tell anything.
        options = (
            replace(call, args={n: x for n, x in call.args.items() if n not in ESSENTIALS})
            for call in self.model_calls.values()
        )
        found = traits(self.program, [*self.calls, *options]) - {UNKNOWN_SIZE}
        return found | {EMPTY} if has_empty_data(self.program) else found

    @cached_property
    def float_data_traits(self) -> set[Trait]:
        floats = (x for x in tensors([self.calls, self.program.model_steps]).values() if x.is_float)
        return {trait for tensor in floats for trait in data_traits(tensor)}

    @cached_property
    def declared_label(self) -> Label:
        return self._declared or labels.label(self.program, self.registry, self.results_of)

    @cached_property
    def label(self) -> Label:
        """Where nothing is declared, a program is valid if it runs somewhere."""
        label = self.declared_label
        if label in (DECLARED_STEPS, UNDECLARED_STEPS) and self.answering:
            is_valid = self._runs(self.program) or not self.needs_a_witness
            return Label("valid", objections=1) if is_valid else label
        if label == labels.UNEQUAL_BATCHES and self.answering:
            return Label("valid")
        if label == USER_CODE and (self.answering or any(map(self.runs_eagerly, self.backends))):
            return Label("valid")
        if label == USER_CODE and is_of_the_class(self.eager_error(self.backends[0])):
            return Label("valid")
        return label

    @cached_property
    def needs_a_witness(self) -> bool:
        """Whether only a backend that runs the program shows that it is valid."""
        is_declared = self.declared_label == DECLARED_STEPS and self.program.models
        return not (is_declared and self._runs(plainest(self.program)))

    def _runs(self, program: Program) -> bool:
        if not program.model_steps:
            return True
        script = model_script(program, self.catalog)
        return any(not self.runner.run(script, x).error for x in able(program, self.backends))

    def eager_error(self, backend: str) -> Error | None:
        """Return what it raises once the symbolic call is left out."""
        return self.runner.run(self.script.without("symbolic", "weights"), backend).error

    def runs_eagerly(self, backend: str) -> bool:
        return not self.eager_error(backend)


def run_together(trials: Sequence[Trial]) -> None:
    waiting = defaultdict(list)
    for trial, backend in ((x, backend) for x in trials for backend in x.backends):
        if (trial.script, backend) not in trial.runner.outcomes:
            waiting[trial.runner.workers, backend].append(trial)
    for (workers, backend), alike in waiting.items():
        workers.send_ahead([trial.script for trial in alike], backend)
        for trial in alike:
            trial.plain(backend)
