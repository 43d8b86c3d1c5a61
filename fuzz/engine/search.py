"""The search's next step: a batch of checks, a burst, an admission or a new visit."""

import random
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import Any

from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.engine import jobs, tuning
from kerasfuzz.fuzz.engine.admission import Entry, admit
from kerasfuzz.fuzz.engine.jobs import Check, Done, Material, Visit
from kerasfuzz.fuzz.engine.schedule import Schedule
from kerasfuzz.fuzz.engine.selection import Selection
from kerasfuzz.fuzz.engine.state import State
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.feedback.signal import Signal


@dataclass(frozen=True)
class Step:
    """A job of the search. Several may travel as one task, and losing one costs only time."""

    activity: str
    on_done: Callable[[Done], None]
    # The job's function, and its arguments after the judge.
    call: tuple[Any, ...]
    is_of_a_model: bool = False


class Search:
    def __init__(
        self,
        schedule: Schedule,
        state: State,
        tally: Tally,
        rng: random.Random,
        on_checked: Callable[[Done], None],
        is_timed: bool,
    ) -> None:
        self.schedule, self.state, self.tally, self.rng = schedule, state, tally, rng
        self._on_checked, self._is_timed = on_checked, is_timed
        self.selection = Selection(state.progress.seen, rng)
        self._chosen: deque[Check] = deque()
        self._chosen_models: deque[Check] = deque(maxlen=tuning.MOST_WAITING_MODELS)
        # What the search has spent on programs with a model, and all jobs on anything.
        self._on_models, self.busy_seconds = Done(None, 0, 0.0), 0.0
        self._bursts: deque[tuple[Visit, Material]] = deque()
        # The targets that have earned an admission of their own.
        self._to_admit: deque[str] = deque()

    @property
    def _has_room_for_models(self) -> bool:
        """Executions do not tell what a compiler takes, so in a timed run the clock counts too."""
        spent, share = self._on_models, tuning.SHARE_OF_MODELS
        is_late = self._is_timed and spent.seconds > share * self.busy_seconds
        has_had_it = is_late or spent.executions > share * self.tally.counts["executions"]
        return not (has_had_it and self.schedule.has_other_than_models)

    def next_step(self) -> Step:
        """What earlier jobs have led to goes before a new visit."""
        state, counts, schedule = self.state, self.tally.counts, self.schedule
        has_room = self._has_room_for_models

        if self._chosen_models and has_room:
            call = jobs.check_all, [self._chosen_models.popleft()]
            return Step("", self._on_checked, call, is_of_a_model=True)
        if checks := self._next_batch():
            return Step("", self._on_checked, (jobs.check_all, checks))
        bursts = (x for x in self._bursts if has_room or not schedule.is_a_model(x[0].target))
        if burst := next(bursts, None):
            self._bursts = deque(each for each in self._bursts if each is not burst)
            return self._probe(*burst)
        while self._to_admit:
            if step := self._admission(self._to_admit.popleft()):
                return step
        is_due = counts["admissions"] + 1 <= state.admissions_a_visit * (counts["later visits"] + 1)
        if is_due and has_room and (step := self._admission()):
            counts["admissions"] += 1
            return step
        counts["later visits"] += not schedule.has_unvisited
        visit = schedule.next_visit(self.rng, has_room)
        if visit.is_of_user_code:
            self._to_admit += [visit.target] * tuning.ADMISSIONS_OF_UNDECLARED_CODE
        return self._probe(visit, state.material(visit.target, schedule.targets, self.rng))

    def _admission(self, target: str = "") -> Step | None:
        if not (waiting := self.state.next_to_admit(self.rng, target)):
            return None
        call = admit, *waiting, self.state.watched(waiting[1]), self.schedule.backends
        on_done = partial(self._on_admitted, *waiting)
        return Step("admitting", on_done, call, bool(waiting[0].model_steps))

    def _next_batch(self) -> list[Check]:
        """Checks of calls wait until there are enough of them."""
        is_full = len(self._chosen) >= tuning.CHECKS_PER_BATCH or not self.tally.counts["checks"]
        count = min(len(self._chosen), tuning.CHECKS_PER_BATCH) if is_full else 0
        return [self._chosen.popleft() for _ in range(count)]

    def choose(self, checks: Iterable[Check]) -> None:
        for each in checks:
            (self._chosen_models if each.program.model_steps else self._chosen).append(each)

    def _probe(self, visit: Visit, material: Material) -> Step:
        on_done, call = partial(self._on_probed, visit), (jobs.probe, visit, material)
        return Step("probing", on_done, call, self.schedule.is_a_model(visit.target))

    def on_steps(self, steps: list[Step], done: Done) -> None:
        for step, each in zip(steps, done.result, strict=True):
            if step.activity:
                self.tally.seconds[step.activity] += each.seconds
            if step.is_of_a_model:
                _, executions, seconds = astuple(self._on_models)
                self._on_models = Done(None, executions + each.executions, seconds + each.seconds)
            step.on_done(each)

    def _on_probed(self, visit: Visit, done: Done) -> None:
        probes: list[jobs.Probed] = done.result
        self.tally.counts.update(
            (each.label.validity for each in probes), probes=len(probes), slices=1
        )
        self.schedule.spent[visit.target] += done.executions
        with_new_edges, in_own_code = [], []
        for each in probes:
            in_own_code += (
                [each] if self.state.is_new_in_own_code(visit.target, each.signal) else []
            )
            if self.observe(each.program, visit.target, each.signal, each.executions):
                with_new_edges.append(each)
        self.schedule.reward(visit.target, len(with_new_edges) ** 0.5)
        self.choose(self.selection.checks(visit, probes, with_new_edges, in_own_code))
        is_fruitful = visit.is_of_user_code and len(with_new_edges) >= tuning.NEW_TO_GO_ON
        if is_fruitful and visit.target in self.schedule.targets:
            self._go_on(visit)

    def _go_on(self, visit: Visit) -> None:
        """Feedback pays from the start where no declaration describes the code."""
        material = self.state.material(visit.target, self.schedule.targets, self.rng)
        again = replace(visit, checks=tuning.CHECKS_GOING_ON, is_a_sweep=False)
        self._bursts.append((again, material))

    def observe(self, program: Program, target: str, signal: Signal, cost: int) -> bool:
        is_its_own = program.is_one_api or program.model_steps
        self.schedule.learn(target if is_its_own else "", signal)
        return self.state.observe(program, target, signal, cost)

    def _on_admitted(self, program: Program, entry: Entry, done: Done) -> None:
        self.tally.counts["admitted"] += bool(done.result)
        self.state.replace(program, entry, done.result)
        if done.result and entry.has_edges and entry.target in self.schedule.targets:
            program, entry = done.result
            material = self.state.material(entry.target, self.schedule.targets, self.rng)
            material = replace(material, parents=(), focus=program, hints=self.state.hints(entry))
            is_own = self.state.is_in_own_code(entry)
            probes = tuning.PROBES_OF_OWN_CODE if is_own else tuning.PROBES_PER_BURST
            visit = self.schedule.burst(entry.target, entry.ways[0].backend, probes)
            self._bursts.append((visit, material))
