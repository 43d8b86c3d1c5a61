"""The probe loop. libFuzzer picks a case, we mutate and probe it, and stream out what is new."""

import os
import pickle
import random
import time
import traceback
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NoReturn

from corpus.encoding import canonical
from corpus.failure import Label
from corpus.script import render
from corpus.values import Case, Tensor
from fuzz.executor.protocol import Candidate, Explore, Explored, Refusal
from fuzz.executor.worker import edges
from fuzz.executor.worker.runner import Runner
from fuzz.executor.worker.turns import Turns
from fuzz.feedback.anomalies import anomaly
from fuzz.feedback.signal import pairs
from fuzz.mutation.models import label
from fuzz.mutation.mutator import Mutator
from fuzz.targets.registry import Registry

# How often libFuzzer's choice of a case is taken. It knows this slice's coverage but not the
# campaign's, and left alone it would starve the targets that have little code.
_FOLLOW_CHANCE = 0.3


class Explorer:
    """libFuzzer's inputs are only indices into `cases`, so it never limits or garbles a case."""

    def __init__(
        self,
        request: Explore,
        registry: Registry,
        runner: Runner,
        line: Connection,
        in_flight: Path,
    ) -> None:
        self.request, self.registry, self.runner, self.line = request, registry, runner, line
        self.rng = random.Random(request.seed)
        self.mutator = Mutator(registry, self.rng, self._output_of, request.cases, request.seen)
        self.cases: list[Case] = []
        # Growing a model, and then labelling it, asks for each layer's output many times.
        self.outputs: dict[str, Tensor | None] = {}
        self.seen = request.seen
        self.counts: Counter[str] = Counter()
        self.unvisited = list(request.targets)
        self.turns = Turns(request.targets)
        self.in_flight = os.open(in_flight, os.O_WRONLY | os.O_CREAT)
        self.started = time.process_time()
        self.deadline = time.monotonic() + request.seconds

    def explore(self) -> NoReturn:
        edges.drive(self._guarded_probe, self._guarded_mutate, self.request.seed)

    def _finish(self, message: Explored | Refusal) -> NoReturn:
        self.line.send(message)
        os._exit(0)

    def _guarded_mutate(self, data: bytes) -> bytes:
        try:
            case = self._mutate(self.cases[int(data)] if data.isdigit() else None)
        except Exception:
            self._finish(Refusal(traceback.format_exc()))
        if case is None:
            return b"none"
        self.cases.append(case)
        return str(len(self.cases) - 1).encode()

    def _mutate(self, chosen: Case | None) -> Case | None:
        guided = self.request.guided
        if self.unvisited:
            return self.mutator.next_case(self.turns.start(self.unvisited.pop()))
        follows = guided and chosen and chosen.target in self.request.targets
        parent = chosen if follows and self.rng.random() < _FOLLOW_CHANCE else None
        name = self.turns.start(parent.target if parent else None)
        return self.mutator.next_case(name, parent, self.turns.draws if guided else 1)

    def _guarded_probe(self, data: bytes) -> set[int]:
        try:
            features = self._probe(self.cases[int(data)]) if data.isdigit() else set()
        except Exception:
            self._finish(Refusal(traceback.format_exc()))
        if time.monotonic() > self.deadline and not self.unvisited:
            self._finish(Explored(dict(self.counts), time.process_time() - self.started))
        return features

    def _announce(self, case: Case) -> None:
        """Leave the case where the workers will find it if we die."""
        os.pwrite(self.in_flight, pickle.dumps(case), 0)

    def _output_of(self, case: Case) -> Tensor | None:
        if (key := canonical(case)) not in self.outputs:
            self._announce(case)
            script = render(case, self.registry[case.target].api).through("symbolic")
            outputs = self.runner.probe(script.returning("symbolic")).values.get("symbolic", [])
            self.outputs[key] = outputs[0].as_tensor() if len(outputs) == 1 else None
        return self.outputs[key]

    def _probe(self, case: Case) -> set[int]:
        target = self.registry[case.target]
        verdict: Label = label(case, self.registry, self._output_of)
        self.counts[verdict.validity] += 1
        self._announce(case)
        started = time.monotonic()
        outcome = self.runner.probe(render(case, target.api))
        self.turns.record_probe(time.monotonic() - started)
        raised, odd = bool(outcome.error), anomaly(outcome, verdict)
        if not self.request.guided:
            self.line.send(Candidate(case, verdict, raised=raised, anomaly=odd))
            return set()
        slots = pairs(case, target.api, verdict)
        new_edges = outcome.edges - self.seen.edges
        is_new = new_edges or self.seen.count_new_pairs(case.target, slots)
        self.turns.was_novel = bool(is_new)
        self.seen.edges |= new_edges
        self.seen.add_pairs(case.target, slots)
        if new_edges and verdict.validity == "valid" and not raised:
            self.mutator.keep(case)
        if is_new or odd or self.rng.random() < self.request.sample_chance:
            self.line.send(Candidate(case, verdict, slots, new_edges, raised, odd))
        return {*outcome.edges, *slots}
