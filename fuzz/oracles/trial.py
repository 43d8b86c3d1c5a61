"""One program under examination: what every oracle runs its scripts through."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from kerasfuzz.corpus.backends import Backend, by_cost
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Error, Failure, Label, Leaf, Outcome, Repro
from kerasfuzz.corpus.models import model_script
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer, forward_writer, render_forward
from kerasfuzz.corpus.results import Results, read_results, resolved, with_results
from kerasfuzz.corpus.script import Named, Script
from kerasfuzz.corpus.training import ESSENTIALS, is_one_fit
from kerasfuzz.corpus.traits import data_traits, has_empty_data, makes_a_mask, traits
from kerasfuzz.corpus.values import find, tensors
from kerasfuzz.fuzz.declaration.target import USER_CODE
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.comparison import summary
from kerasfuzz.fuzz.oracles.expected import excuse
from kerasfuzz.fuzz.oracles.models.running import able, plainest
from kerasfuzz.fuzz.oracles.references import invariant
from kerasfuzz.fuzz.targets import labels
from kerasfuzz.fuzz.targets.model_labels import DECLARED_STEPS, UNDECLARED_STEPS, model_calls
from kerasfuzz.triage.signatures import fingerprint

# The method in which a fault of each kind most likely lies.
_METHODS = {
    "static-shape": ("compute_output_shape", "compute_output_spec"),
    "static-dtype": ("compute_output_spec",),
    "roundtrip": ("get_config",),
}
# When one backend is sampled, the cheap ones get most of the turns.
_SAMPLING = {"torch": 4, "tensorflow": 3, "numpy": 1, "jax": 2}


class Trial:
    """With `rng`, an oracle that needs only one backend samples one, and the rest if that fails.

    The `clean` backends run each script in a new process, with none of the workers' short cuts.
    """

    def __init__(
        self,
        workers: Workers,
        program: Program,
        backends: Sequence[str],
        *,
        label: Label | None = None,
        rng: random.Random | None = None,
        clean: Sequence[str] = (),
        patience: float = 0,
        outcomes: dict[tuple[Script, str], Outcome] | None = None,
    ) -> None:
        self.workers, self.program, self.backends = workers, program, by_cost(backends)
        if makes_a_mask(program):
            able = [each for each in self.backends if workers.handshake(each).carries_masks]
            self.backends = able or self.backends
        self.catalog = workers.registry.catalog
        # The call that a failure is put down to: the one API's first, or else the program's last.
        self._blamed_call = 0 if program.is_one_api else -1
        self.target = workers.registry[program.api_of(program.calls[self._blamed_call])]
        self.api = self.target.api
        self.rng, self.clean, self.patience = rng, clean, patience
        self.outcomes = {} if outcomes is None else outcomes
        self._declared = label
        self.oracle = ""
        # Backends that an earlier oracle has found at fault, and that later ones leave alone.
        self.blamed: set[str] = set()
        # What it and its variants have run, each with the oracle that first asked for it.
        self.runs: dict[tuple[Script, str], str] = {}
        # Intended differences: (rule, backend) for each.
        self.excused: set[tuple[str, str]] = set()
        # (oracle, backend) for each oracle that got to run a script of its own.
        self.exercised: set[tuple[str, str]] = set()
        self.seconds: dict[str, float] = defaultdict(float)
        # For a model: by backend, whether each entry point accepted it.
        self.entry_points: dict[str, dict[str, bool]] = {}

    def variant(self, program: Program, backends: Sequence[str] = ()) -> "Trial":
        trial = Trial(
            self.workers,
            program,
            backends or self.backends,
            rng=self.rng,
            clean=self.clean,
            patience=self.patience,
            outcomes=self.outcomes,
        )
        trial.runs = self.runs
        return trial

    def run(self, script: Script, backend: str) -> Outcome:
        if not (outcome := self.outcomes.get(key := (script, backend))):
            outcome = self.workers.run(script, backend, backend in self.clean, self.patience)
            self.outcomes[key] = outcome
        self.runs.setdefault(key, self.oracle)
        if self.oracle and script is not self.script and not outcome.error:
            self.exercised.add((self.oracle, backend))
        return outcome

    @property
    def edges(self) -> set[int]:
        return set().union(*(self.outcomes[key].edges for key in self.runs))

    def writer(self) -> Writer:
        return forward_writer(self.program, self.catalog)

    @cached_property
    def _written(self) -> Writer:
        return render_forward(self.program, self.catalog)

    @cached_property
    def script(self) -> Script:
        """The steps that need no model. It reports every result, and the inputs as they end up."""
        return with_results(self._written, *(tensor.code for tensor in self.inputs))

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
    def has_layers(self) -> bool:
        return bool(self._written.trainable_weights)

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

    @cached_property
    def calls(self) -> list[Call]:
        """The program's calls, each with the tensors that it really got."""
        results = self.results if self.program.has_data_flow else {}
        return [resolved(self.program, step, results, self.catalog) for step in self.program.calls]

    @property
    def call(self) -> Call:
        return self.calls[self._blamed_call]

    def plain(self, backend: str) -> Outcome:
        return self.run(self.script, backend)

    def first_error(self, backend: str) -> Error | None:
        """Return what the program raises as it is written, its models included."""
        if (error := self.plain(backend).error) or not self.program.model_steps:
            return error
        return self.run(model_script(self.program, self.catalog), backend).error

    def result(self, backend: str) -> list[Leaf]:
        return self.plain(backend).values["y"]

    @property
    def answering(self) -> list[Backend]:
        return [backend for backend in self.backends if not self.plain(backend).error]

    @property
    def sound(self) -> list[str]:
        return [backend for backend in self.answering if backend not in self.blamed]

    @property
    def is_random(self) -> bool:
        """What follows a result that is not unique, such as an `argsort`, is as good as random."""
        is_open = len(self.calls) > 1 and any(invariant(call.api) for call in self.calls)
        return is_open or any(self.plain(each).drew_random_numbers for each in self.backends)

    @cached_property
    def traits(self) -> frozenset[str]:
        if self.is_one_fit or not self.program.model_steps:
            return traits(self.program, self.calls)
        # Every model has inputs and an unknown batch size, so only its options tell anything.
        options = (
            replace(call, args={n: x for n, x in call.args.items() if n not in ESSENTIALS})
            for call in self.model_calls.values()
        )
        found = traits(self.program, [*self.calls, *options]) - {"tensor: unknown size"}
        return found | {"shape: empty"} if has_empty_data(self.program) else found

    @cached_property
    def model_calls(self) -> dict[str, Call]:
        return model_calls(self.program, self.workers.registry)

    @cached_property
    def is_one_fit(self) -> bool:
        return is_one_fit(self.program)

    @cached_property
    def float_data_traits(self) -> set[str]:
        floats = (x for x in tensors([self.calls, self.program.model_steps]).values() if x.is_float)
        return {trait for tensor in floats for trait in data_traits(tensor)}

    @cached_property
    def declared_label(self) -> Label:
        return self._declared or labels.label(self.program, self.workers.registry, self.results_of)

    @cached_property
    def label(self) -> Label:
        """Where nothing is declared, a program is valid if it runs somewhere."""
        label = self.declared_label
        if label in (DECLARED_STEPS, UNDECLARED_STEPS) and self.answering:
            is_valid = self._runs(self.program) or not self.needs_a_witness
            return Label("valid", objections=1) if is_valid else label
        if label == labels.UNEQUAL_BATCHES and self.answering:
            return Label("valid")
        if label == USER_CODE and (self.answering or self._runs_without_symbolic_call()):
            return Label("valid")
        return label

    @cached_property
    def needs_a_witness(self) -> bool:
        """Whether only a backend that runs the program shows that it is valid."""
        has_a_model = any(step.verb == "model" for step in self.program.steps)
        is_declared = self.declared_label == DECLARED_STEPS and has_a_model
        return not (is_declared and self._runs(plainest(self.program)))

    def _runs(self, program: Program) -> bool:
        if not program.model_steps:
            return True
        script = model_script(program, self.catalog)
        return any(not self.run(script, each).error for each in able(program, self.backends))

    def _runs_without_symbolic_call(self) -> bool:
        script = self.script.without("symbolic", "weights")
        return any(not self.run(script, backend).error for backend in self.backends)

    def failure(
        self,
        kind: str,
        backend: str,
        symptom: str,
        *,
        actual: str,
        expected: str,
        script: Script,
        assertion: str = "",
        error: Error | None = None,
    ) -> Failure:
        """Describe a failure on one backend. `merged` joins those that share a symptom."""
        if error and error.is_death:
            kind = error.type.lower()
        if not self.plain(backend).has_weights:
            script = script.without("weights")
        methods = (*_METHODS.get(kind, ()), "call", "update_state")
        sites = self.api.sites
        return Failure(
            program=self.program,
            call=self.call,
            kind=kind,
            oracle=self.oracle,
            backends=(backend,),
            label=self.label,
            symptom=symptom,
            actual=actual,
            expected=expected,
            repro=Repro(backend, script, assertion, self.label.validity == "invalid"),
            results={backend: error or actual},
            site=next((sites[method] for method in methods if method in sites), None),
            traits=self.traits,
        )

    def raised(
        self, kind: str, backend: str, error: Error, script: Script, expected: str
    ) -> Failure:
        script = script.through(error.stage)
        actual = error.headline
        return self.failure(
            kind, backend, "error", actual=actual, expected=expected, script=script, error=error
        )

    def on_each(
        self, inspect: Callable[[str], Failure | None], backends: Iterable[str] | None = None
    ) -> list[Failure]:
        """Apply a check that needs only one backend to each sound one."""
        chosen = [each for each in self.sound if backends is None or each in backends]
        if self.rng and chosen:
            weights = [_SAMPLING.get(each.partition(":")[0], 3) for each in chosen]
            if not self.unexcused([inspect(self.rng.choices(chosen, weights)[0])]):
                return []
        return self.merged(map(inspect, chosen), tried=chosen)

    def unexcused(self, failures: Iterable[Failure | None]) -> list[Failure]:
        kept = []
        for failure in filter(None, failures):
            if any(error.is_ours for error in failure.errors):
                continue
            if rule := excuse(failure):
                self.excused.add((rule.name, failure.backends[0]))
            else:
                kept.append(failure)
        return kept

    def merged(
        self, failures: Iterable[Failure | None], tried: Sequence[str] = ()
    ) -> list[Failure]:
        """Drop intended differences, and join the failures that look like one fault."""
        seen = {each.backends[0]: each for each in failures if each}
        kept, tried = self.unexcused(seen.values()), tried or self.backends
        if not kept:
            return []
        everywhere = len(kept) == len(tried) or self.label.validity == "invalid"
        groups: dict[object, list[Failure]] = defaultdict(list)
        for failure in kept:
            apart = () if everywhere else tuple(map(fingerprint, failure.errors))
            groups[failure.kind, failure.symptom, apart].append(failure)
        results = {each: self._describe(each, seen.get(each)) for each in tried}
        results |= {each: result for failure in kept for each, result in failure.results.items()}
        return [_joined(group, results) for group in groups.values()]

    def _describe(self, backend: str, failure: Failure | None) -> Error | str:
        """Say what a backend gave. One that shows the symptom by design is not simply sound."""
        outcome = self.plain(backend)
        if outcome.error:
            return outcome.error
        shown = summary(outcome.values["y"]) if self.oracle in ("errors", "values") else ""
        rule = failure and excuse(failure)
        remark = f"(by design: {rule.reason})" if rule else ""
        return f"{shown} {remark}".strip() or "as expected"


def _joined(group: list[Failure], results: dict[str, Error | str]) -> Failure:
    """JAX's failure speaks for the group if it can, since its repro starts in half the time."""
    speaker = next((each for each in group if each.backends == ("jax",)), group[0])
    backends = tuple(each.backends[0] for each in group)
    return replace(speaker, backends=backends, results=results, witnesses=group[0].witnesses)
