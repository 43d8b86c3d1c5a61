"""The campaign loop: hand out slices and investigations, and file what comes back."""

import contextlib
import random
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from corpus.errors import InputError, ToolError
from corpus.failure import Failure
from corpus.store import SEEDS, Store
from corpus.validation import validated
from corpus.values import Case
from fuzz.engine.backlog import TIERS, Inbox
from fuzz.engine.confirmation import Confirmed, confirm
from fuzz.engine.investigation import Investigated, investigate_cause
from fuzz.engine.output import Pending, load_progress, save_progress
from fuzz.engine.pacing import Clock, minimizing_seconds, slice_seconds, tiers_due
from fuzz.engine.pool import Pool, TaskLost
from fuzz.engine.schedule import Scheduler
from fuzz.engine.slices import Slice, SliceResult, run_slice
from fuzz.engine.tally import Tally
from fuzz.executor.catalogs import fingerprint
from fuzz.executor.workers import Workers, WorkersClosed
from fuzz.oracles.expected import ENVIRONMENT_WARNING
from fuzz.targets.registry import Registry
from triage.findings import Findings
from triage.report import Report

_CASES_A_TARGET = 8
_PENDING_A_SLICE = 20
# How long after `--time` the tasks in hand may still take.
_GRACE_SECONDS = 20.0
_SAVE_SECONDS = 60.0
# One failed task may be one odd case. This many in a row mean that nothing works.
_MAX_TOOL_ERRORS = 8


@dataclass(frozen=True)
class Plan:
    out: Path
    guides: list[str]
    backends: list[str]
    targets: list[str]
    seconds: float
    seed: int
    uses_seeds: bool = True
    guided: bool = True
    # Cases to check first, and to mutate.
    examples: list[Case] = field(default_factory=list)


class Listener(Protocol):
    def tick(self, tally: Tally) -> None: ...
    def found(self, report: Report) -> None: ...
    def notice(self, message: str) -> None: ...


@dataclass(frozen=True)
class _Task:
    activity: str
    on_result: Callable[[Any], None]
    # What the task investigates, and what would be lost with it.
    failure: Failure | None = None
    cases: tuple[Case, ...] = ()
    started: float = field(default_factory=time.monotonic)


class Campaign:
    def __init__(
        self, plan: Plan, workers: Workers, pool: Pool, listener: Listener, tally: Tally
    ) -> None:
        self.plan, self.pool, self.listener, self.tally = plan, pool, listener, tally
        self.registry: Registry = workers.registry
        self.stop = threading.Event()
        self.rng = random.Random(plan.seed)
        self.keras = fingerprint(workers.setup)
        self.store, self.findings = Store(plan.out / "corpus"), Findings(plan.out)
        self.seeds = Store(SEEDS) if plan.uses_seeds else None
        self.seen, visits = load_progress(plan.out, self.keras if len(self.store) else "")
        breadths = {name: self.registry[name].breadth for name in plan.targets}
        self.scheduler = Scheduler(breadths, visits, self.rng, plan.guided)
        self.inbox, self.pending = Inbox(self.findings), Pending(plan.out)
        self.to_check = self._usable([*self.pending.take(plan.targets), *plan.examples])
        self.tasks: dict[Future[Any], _Task] = {}
        self._slices = self._tool_errors = 0
        self._noticed: set[str] = set()

    def _usable(self, cases: list[Case]) -> list[Case]:
        """Entries from another Keras release may name what this one lacks."""
        usable = []
        for case in cases:
            with contextlib.suppress(InputError):
                usable.append(validated(case, self.registry.catalog))
        return usable

    def _notice(self, message: str) -> None:
        if message not in self._noticed:
            self._noticed.add(message)
            self.listener.notice(message)

    @property
    def _clock(self) -> Clock:
        return Clock(self.plan.seconds, self.tally.elapsed)

    def run(self) -> None:
        """Run until the time is up or `stop` is set. Whatever ends it, everything is saved."""
        saved = time.monotonic()
        try:
            while not self.stop.is_set() and self._clock.left > -_GRACE_SECONDS:
                while len(self.tasks) < self.pool.size and self._start_something():
                    pass
                if not self.tasks and (self._clock.left <= 0 or self.pool.size):
                    break
                self._collect(timeout=0.25)
                self._report_progress()
                if time.monotonic() - saved > _SAVE_SECONDS:
                    self._save()
                    saved = time.monotonic()
        finally:
            self.tally.cpu_seconds = self.pool.cpu_seconds()
            self.stop.set()
            self.pool.close()
        wait(self.tasks, timeout=1.5)
        self._collect(timeout=0)
        self._report_progress()
        self._save()

    def _start_something(self) -> bool:
        # Starting can take longer than a short run has, so any time at all buys one slice.
        if self._clock.left <= 0 and (self._slices or not self.plan.seconds):
            return False
        due = tiers_due(self.inbox, self._clock, self.pool.size)
        if failure := self.inbox.take(due if self.scheduler.targets else TIERS):
            seconds = minimizing_seconds(self._clock)
            task = _Task("minimizing", lambda done: self._on_investigated(failure, done), failure)
            self.tasks[
                self.pool.submit(investigate_cause, failure, self.plan.backends, seconds)
            ] = task
        elif self.scheduler.targets or self.to_check:
            self._start_slice()
        else:
            return False
        return True

    def _start_slice(self) -> None:
        plan, targets = self.plan, self.scheduler.next_targets()
        stores = [store for store in (self.store, self.seeds) if store]
        cases = [
            c
            for store in stores
            for n in targets
            for c in store.sample(n, _CASES_A_TARGET, self.rng)
        ]
        to_check, self.to_check = (
            self.to_check[-_PENDING_A_SLICE:],
            self.to_check[:-_PENDING_A_SLICE],
        )
        seconds = slice_seconds(self._clock, self._slices)
        task = Slice(
            targets=targets,
            backend=plan.guides[self._slices % len(plan.guides)],
            backends=plan.backends,
            seed=self.rng.getrandbits(31),
            seconds=seconds,
            cases=[*self._usable(cases), *plan.examples] if plan.guided else plan.examples,
            seen=self.seen.of(targets),
            oracle_budgets=self.scheduler.oracle_budgets(self.tally.seconds, seconds),
            guided=plan.guided,
            to_check=to_check,
        )
        self._slices += 1
        self.tasks[self.pool.submit(run_slice, task)] = _Task(
            "", self._on_slice, cases=tuple(to_check)
        )

    def _collect(self, timeout: float) -> None:
        if not self.tasks:
            time.sleep(timeout)
        for future in wait(self.tasks, timeout, FIRST_COMPLETED).done:
            if self.stop.is_set() and (future.cancelled() or future.exception()):
                continue  # It stays in `tasks`, and so its case is saved as pending.
            task = self.tasks.pop(future)
            if task.activity:
                self.tally.seconds[task.activity] += time.monotonic() - task.started
            if error := future.exception():
                self._on_error(task, error)
            else:
                self._tool_errors = 0
                task.on_result(future.result())

    def _on_error(self, task: _Task, error: BaseException) -> None:
        """A slip of our own is reported as that. It is never filed, and need not end the night."""
        if task.failure:
            self.inbox.finish(task.failure, was_new=False)
        if isinstance(error, TaskLost):
            self.to_check += [task.failure.case] if task.failure else task.cases
            self.tally.counts["lost"] += 1
            self._notice(f"a task was lost: {error}")
            return
        self._tool_errors += 1
        self.tally.counts["tool errors"] += 1
        is_fatal = self._tool_errors >= _MAX_TOOL_ERRORS or not self.tally.counts["checks"]
        if isinstance(error, InputError | WorkersClosed) or (
            is_fatal and isinstance(error, ToolError)
        ):
            raise error
        log = self.plan.out / "errors.log"
        with contextlib.suppress(OSError), log.open("a") as file:
            traceback.print_exception(error, file=file)
        if self._tool_errors >= _MAX_TOOL_ERRORS:
            raise ToolError(f"every task fails; see {log}") from error
        self._notice(f"an error in kerasfuzz itself cost one task; see {log}")

    def _on_slice(self, result: SliceResult) -> None:
        self.tally.add_slice(result)
        self.seen.update(result.seen)
        self.to_check += result.unchecked
        self.scheduler.tries += result.valid_checks
        self.scheduler.last_seconds |= result.checking_seconds
        for target, count in Counter(c.target for c in result.cases if self.store.add(c)).items():
            self.scheduler.reward(target, count**0.5 / 2)
        for failure in result.failures:
            if self.inbox.add(failure):
                self.scheduler.reward(
                    failure.case.target, 1.0 if failure.label.validity == "valid" else 0.2
                )
        for target in self.scheduler.record_deaths(result.deaths):
            self._notice(f"{target} keeps killing workers, and is set aside for this run")
        if any(rule == "environment" for rule, _, _ in result.expected):
            self._notice(ENVIRONMENT_WARNING)

    def _on_investigated(self, original: Failure, done: Investigated) -> None:
        if self._add_to_known(done.report):
            self.inbox.finish(original, was_new=False)
        elif self.stop.is_set():
            self.to_check.append(done.failure.case)
        else:
            task = _Task(
                "confirming", lambda confirmed: self._on_confirmed(original, confirmed), original
            )
            self.tasks[self.pool.submit(confirm, done)] = task

    def _add_to_known(self, report: Report) -> bool:
        known = self.findings.add_to_known(report)
        if known and known.status == "fixed":
            self.listener.found(self.findings.change(known.id, status="regressed"))
        return bool(known)

    def _on_confirmed(self, original: Failure, confirmed: Confirmed) -> None:
        # Another job may have filed the same cause in the meantime.
        is_new = confirmed.repro is not None and not self._add_to_known(confirmed.report)
        if confirmed.repro is None:
            self.tally.counts["unconfirmed"] += 1
            Store(self.plan.out / "unconfirmed").add(confirmed.report.minimized)
        elif is_new:
            hits = 1 + self.inbox.overflow(original)
            report = self.findings.add(
                confirmed.report.model_copy(update={"hits": hits}), confirmed.repro
            )
            self.tally.add_finding(report)
            self.scheduler.findings_by_oracle[report.oracle] += 1
            self.listener.found(report)
        self.inbox.finish(original, is_new)

    def _report_progress(self) -> None:
        tally = self.tally
        tally.edges, tally.corpus, tally.waiting = (
            len(self.seen.edges),
            len(self.store),
            len(self.inbox),
        )
        for message in (
            *self.store.damaged,
            *self.pending.store.damaged,
            *self.findings.unreadable,
        ):
            self._notice(message)
        self.listener.tick(tally)

    def _save(self) -> None:
        plan, tasks = self.plan, self.tasks.values()
        in_hand = [task.failure.case for task in tasks if task.failure] + [
            c for task in tasks for c in task.cases
        ]
        self.findings.save_hits()
        self.pending.replace_with([*self.inbox.waiting(), *in_hand, *self.to_check])
        save_progress(plan.out, self.keras, self.seen, self.scheduler.visits)
        if not self.stop.is_set():
            self.tally.cpu_seconds = self.pool.cpu_seconds()
        self.tally.save(
            plan.out, {"guides": plan.guides, "backends": plan.backends, "seed": plan.seed}
        )
