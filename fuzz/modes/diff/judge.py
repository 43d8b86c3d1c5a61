"""The two versions as the engine's sides: how a program is put to both, and what counts."""

import random
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.calls import Call, with_call_changed
from kerasfuzz.corpus.failure import Failure, Label
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.validation import usable
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS
from kerasfuzz.fuzz.executor.runner import Runner
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.diff.deltas import Comparison
from kerasfuzz.fuzz.modes.diff.lines import lines_run
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.signatures import stem


@dataclass
class VersionsJudge(Judge):
    """`workers` are the head's. A failure is a difference from `base`, under its category."""

    base: Workers
    # The numbers of the changed functions.
    changed: frozenset[int] = frozenset()
    # Edges in changed functions whose lines are known.
    traced: set[int] = field(default_factory=set)

    def trial(self, program: Program, backends: Sequence[str], **options: Any) -> Trial | None:
        """It is the base's if the head lacks what the program names."""
        head = super().trial(program, backends, **options)
        return head or self._on_base(program, backends, Runner(self.base, options.get("clean", ())))

    def _on_base(
        self, program: Program, backends: Sequence[str], runner: Runner, label: Label | None = None
    ) -> Trial | None:
        catalog = self.base.registry.catalog
        valid = usable([_renamed(program, self.registry.catalog, catalog)], catalog)
        return Trial(runner, valid[0], backends, label) if valid else None

    def comparison(self, trial: Trial, backend: str, backends: Sequence[str]) -> Comparison:
        own = trial.variant(trial.program, backends)
        if trial.runner.workers is self.base:
            return Comparison(own, None, self.workers, backend)
        # One label for both, or they would be held to different promises.
        runner = Runner(self.base, trial.runner.clean, trial.runner.timeout)
        base = self._on_base(trial.program, backends, runner, own.declared_label)
        plainer = None if base else _without_new_arguments(own, self.base.registry.catalog)
        return Comparison(base, own, self.workers, backend, plainer)

    def failures(
        self,
        trial: Trial,
        oracles: Collection[str],
        blames: bool = True,
        rng: random.Random | None = None,
    ) -> list[Failure]:
        """With `blames`, only each backend's most telling difference counts. None is sampled."""
        joined: dict[tuple[str, str], Failure] = {}
        for backend in trial.backends:
            deltas = self.comparison(trial, backend, [backend]).deltas(oracles)
            for delta in filter(None, [next(deltas, None)] if blames else deltas):
                first = joined.setdefault(key := (delta.category, delta.symptom_in_words), delta)
                seen = tuple(dict.fromkeys(first.backends + delta.backends))
                joined[key] = replace(first, backends=seen, results=delta.results | first.results)
        return [self._with_causes(delta, trial) for delta in joined.values()]

    def _with_causes(self, delta: Failure, trial: Trial) -> Failure:
        """Differences of a kind share a cause if they are raised in one place.

        Where nothing is raised: if their targets are siblings, or reach just the same changes.
        """
        reached = sorted(self.changed & {edge >> ORDINAL_BITS for edge in trial.runner.edges})
        changes = [f"changes {zlib.crc32(repr(reached).encode())}"] if reached else []
        symptom = delta.symptom_in_words
        origins = delta.causes or (*changes, stem(delta.target))
        return replace(delta, causes=tuple(f"{delta.category} | {symptom} | {x}" for x in origins))

    def side(self, failure: Failure) -> Workers:
        return self.base if failure.category == "fixed" else self.workers

    def reviewed(self, failure: Failure) -> Failure:
        """With more backends to go by, the oracles may tell that a change is a fix or a fault."""
        trial = self.trial(failure.program, self.workers.backends)
        if not trial or failure.category in ("new failure", "fixed") or failure.oracle != "errors":
            return failure
        comparison = self.comparison(trial, failure.backends[0], trial.backends)
        verdict = next(comparison.deltas(CHEAP_ORACLES), None)
        if not verdict or verdict.category == failure.category:
            return failure
        results = failure.results | verdict.results
        return replace(verdict, backends=failure.backends, results=results, causes=failure.causes)

    def observations(self, trial: Trial) -> set[Any]:
        is_head = trial.runner.workers is self.workers
        return lines_run(trial, self.changed, self.traced) if is_head else set()


def _renamed(program: Program, source: Catalog, target: Catalog) -> Program:
    """Follow a required argument to its other name: callers pass it by position anyway."""

    def renamed(step: Step) -> Step:
        name = program.api_of(step)
        if step not in program.calls or name not in source or name not in target:
            return step
        pairs = zip(source[name].call, target[name].call, strict=False)
        new = {
            a.name: b.name for a, b in pairs if a.required and a.name not in target[name].parameters
        }
        return replace(step, args={new.get(key, key): value for key, value in step.args.items()})

    return program.with_steps(map(renamed, program.steps))


def _without_new_arguments(head: Trial, base: Catalog) -> Trial | None:
    """Return the head's trial of what is left for `base`, if that lacks only parameters."""
    program = head.program
    for step in program.calls if all(name in base for name in program.names) else ():
        call = Call.at(program, step, head.catalog)
        known = {n: x for n, x in call.arguments.items() if n in base[call.target].parameters}
        program = with_call_changed(program, step, Call.of(call.api, known, call.settings))
    is_shared = usable([program], base) and usable([program], head.catalog)
    return head.variant(program) if is_shared else None
