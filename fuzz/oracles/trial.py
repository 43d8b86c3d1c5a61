"""One case under examination: what every oracle runs its scripts through."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from corpus.failure import Error, Failure, Label, Leaf, Outcome, Repro
from corpus.script import Named, Script, Writer, render
from corpus.values import Address, Case, Tensor, tensors
from fuzz.executor.backends import by_cost
from fuzz.executor.workers import Workers
from fuzz.feedback.signal import data_traits, traits
from fuzz.mutation import models
from fuzz.oracles.comparison import summary
from fuzz.oracles.expected import excuse
from fuzz.remembered import remembered
from triage.signatures import fingerprint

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
        case: Case,
        backends: Sequence[str],
        *,
        label: Label | None = None,
        rng: random.Random | None = None,
        clean: Sequence[str] = (),
        patience: float = 0,
    ) -> None:
        self.workers, self.case, self.backends = workers, case, by_cost(backends)
        if models.makes_a_mask(case):
            able = [each for each in self.backends if workers.handshake(each).carries_masks]
            self.backends = able or self.backends
        self.target = workers.registry[case.target]
        self.api = self.target.api
        self.rng, self.clean, self.patience = rng, clean, patience
        self.oracle = ""
        # Backends that an earlier oracle has found at fault, and that later ones leave alone.
        self.blamed: set[str] = set()
        self.edges: set[int] = set()
        # Intended differences: (rule, backend) for each.
        self.excused: Counter[tuple[str, str]] = Counter()
        # For a training case: by backend, whether each entry point accepted it.
        self.entry_points: dict[str, dict[str, bool]] = {}
        self._declared = label
        self.outcomes: dict[tuple[Script, str], Outcome] = {}

    def variant(self, case: Case, backends: Sequence[str] = ()) -> "Trial":
        trial = Trial(
            self.workers, case, backends or self.backends, clean=self.clean, patience=self.patience
        )
        trial.outcomes, trial.edges = self.outcomes, self.edges
        return trial

    def run(self, script: Script, backend: str) -> Outcome:
        if (script, backend) not in self.outcomes:
            outcome = self.workers.run(script, backend, backend in self.clean, self.patience)
            self.edges |= outcome.edges
            self.outcomes[script, backend] = outcome
        return self.outcomes[script, backend]

    def writer(self) -> Writer:
        return Writer(self.case, self.api)

    @remembered
    def script(self) -> Script:
        """The case's own script, which also reports the inputs as they are after the call."""
        names = [tensor.code for tensor in self.inputs.values()]
        return render(self.case, self.api).returning("symbolic", "y", *names)

    @remembered
    def inputs(self) -> dict[Address, Named]:
        named = tensors(self.writer().case).items()
        return {at: x for at, x in named if at[0] == "call" and isinstance(x, Named)}

    def plain(self, backend: str) -> Outcome:
        return self.run(self.script, backend)

    def result(self, backend: str) -> list[Leaf]:
        return self.plain(backend).values["y"]

    @property
    def answering(self) -> list[str]:
        return [backend for backend in self.backends if not self.plain(backend).error]

    @property
    def sound(self) -> list[str]:
        return [backend for backend in self.answering if backend not in self.blamed]

    @remembered
    def is_random(self) -> bool:
        return any(self.plain(backend).drew_random_numbers for backend in self.backends)

    @remembered
    def traits(self) -> frozenset[str]:
        return traits(self.case, self.api)

    @remembered
    def float_data_traits(self) -> set[str]:
        floats = [(at, x) for at, x in tensors(self.case).items() if x.is_float]
        return {trait for address, tensor in floats for trait in data_traits(tensor, address)}

    def output_of(self, case: Case) -> Tensor | None:
        script = render(case, self.api).through("symbolic").returning("symbolic")
        outputs = self.run(script, self.backends[0]).values.get("symbolic", [])
        return outputs[0].as_tensor() if len(outputs) == 1 else None

    @remembered
    def declared_label(self) -> Label:
        return self._declared or models.label(self.case, self.workers.registry, self.output_of)

    @remembered
    def label(self) -> Label:
        """The user's own code has no declaration, so there a case is valid if it runs somewhere."""
        label = self.declared_label
        if label == models.UNEQUAL_BATCHES and self.answering:
            return Label("valid")
        if label.rule == "user code" and (self.answering or self._runs_without_symbolic_call()):
            return Label("valid")
        return label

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
        api = self.workers.registry[self.case.chain[-1].name].api if self.case.chain else self.api
        return Failure(
            case=self.case,
            kind=kind,
            oracle=self.oracle,
            target=api.name,
            backends=(backend,),
            label=self.label,
            symptom=symptom,
            actual=actual,
            expected=expected,
            repro=Repro(backend, script, assertion),
            results={backend: error or actual},
            site=next((api.sites[method] for method in methods if method in api.sites), None),
            traits=self.traits,
        )

    def raised(
        self, kind: str, backend: str, error: Error, script: Script, expected: str
    ) -> Failure:
        script = script.through(error.stage)
        return self.failure(
            kind,
            backend,
            "error",
            actual=error.headline,
            expected=expected,
            script=script,
            error=error,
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
            if rule := excuse(failure):
                self.excused[rule.name, failure.backends[0]] = 1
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
