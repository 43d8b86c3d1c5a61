"""The loop: hand out jobs, take in what they give, and file it."""

import contextlib
import math
import random
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.engine import filing, jobs, tuning
from kerasfuzz.fuzz.engine.backlog import TIERS, Backlog
from kerasfuzz.fuzz.engine.confirmation import confirm
from kerasfuzz.fuzz.engine.investigation import investigate_cause
from kerasfuzz.fuzz.engine.jobs import Check, Done
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.pool import Pool, TaskLost
from kerasfuzz.fuzz.engine.schedule import Schedule
from kerasfuzz.fuzz.engine.search import Search
from kerasfuzz.fuzz.engine.state import State
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.protocol import module_number
from kerasfuzz.fuzz.executor.workers import WorkersClosed
from kerasfuzz.fuzz.oracles.expected import ENVIRONMENT
from kerasfuzz.triage.baseline import Baseline
from kerasfuzz.triage.environment import ENVIRONMENT_WARNING
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.report import OPEN, Report

# How long after the time is up the jobs in hand may still take.
_GRACE_SECONDS = 20.0
# Starting the workers with a cold cache can take longer than a short run has.
_STARTING_SECONDS = 120.0
_SAVE_SECONDS = 60.0
# One failed job may be one odd program. This many in a row mean that nothing works.
_MAX_TOOL_ERRORS = 8
# How long a run that has lost every worker waits for a new one to join.
_UNSTAFFED_SECONDS = 60.0


@dataclass(frozen=True)
class Plan:
    """A mode's targets, sides and oracles, and its budget."""

    judge: Judge
    schedule: Schedule
    state: State
    # The folder for findings and stats.json.
    out: Path
    seed: int
    seconds: float = math.inf
    executions: float = math.inf
    # To check before anything else.
    examples: Sequence[Check] = ()
    # How long past the budget the examples and the waiting failures are still taken up.
    overtime: float = 0.0
    # Findings that are filed again, but not as new.
    baseline: Baseline | None = None
    # Whether the search stops as early as it must for every failure to be judged in time.
    judges_all: bool = False


class Listener(Protocol):
    def tick(self, tally: Tally) -> None: ...
    def found(self, report: Report) -> None: ...
    def notice(self, message: str) -> None: ...


@dataclass(frozen=True)
class _Task:
    activity: str
    on_done: Callable[[Done], None]
    # What it investigates, or else checks on request. That must not be lost with it.
    failure: Failure | None = None
    program: Program | None = None


class Engine:
    def __init__(
        self, plan: Plan, pool: Pool, listener: Listener, tally: Tally | None = None
    ) -> None:
        self.plan, self.pool, self.listener, self.tally = plan, pool, listener, tally or Tally()
        self.judge, self.schedule, self.state = plan.judge, plan.schedule, plan.state
        self.findings = Findings(plan.out, baseline=plan.baseline)
        self.backlog = Backlog(self.findings, plan.judges_all)
        self.schedule.visits = self.state.progress.visits
        self.schedule.urgent = [x for x in self.schedule.targets if x in self.state.untried]
        self.state.modules = {
            name: module_number(site.file)
            for name in self.schedule.targets
            for site in list(self.judge.registry[name].api.sites.values())[:1]
        }
        pending = self.state.pending.take(self.schedule.targets)
        self.requested = deque([*plan.examples, *map(self._in_full, pending)])
        self.stop, self.was_interrupted = threading.Event(), False
        self.search = Search(
            self.schedule,
            self.state,
            self.tally,
            random.Random(plan.seed),
            self._on_checked,
            is_timed=math.isfinite(plan.seconds),
        )
        self._tasks: dict[Future[Done], _Task] = {}
        self._targets, self._noticed = set(self.schedule.targets), {""}
        self._tool_errors, self._staffed_at = 0, time.monotonic()
        self.has_lost_its_workers = False
        # Failures whose investigation ended in an error of our own.
        self._mishandled: list[Failure] = []
        self._closed = {x.id for x in self.findings.ranked() if x.status in ("fixed", "flaky")}

    @property
    def has_news(self) -> bool:
        """Say whether a finding is new, or is open again after it was fixed or flaky."""
        reopened = (x for x in self.findings.ranked() if x.id in self._closed and x.status in OPEN)
        return any(reopened) or any(self.findings[x].status != "flaky" for x in self.tally.new)

    def _unfinished_failures(self) -> list[Failure]:
        in_hand = (task.failure for task in self._tasks.values() if task.failure)
        return [*self.backlog.waiting(), *in_hand, *self._mishandled]

    def _unchecked(self) -> list[Program]:
        in_hand = (task.program for task in self._tasks.values() if task.program)
        return [*in_hand, *(check.program for check in self.requested)]

    def unjudged(self) -> list[Program]:
        """Return what is left for the next run, and explained by no finding or baseline."""
        return self._unchecked() + [
            failure.program
            for failure in self._unfinished_failures()
            if not (self.findings.explaining(failure) or self.findings.baseline.explains(failure))
        ]

    def _in_full(self, program: Program) -> Check:
        return Check(program, self.schedule.backends)

    def _notice(self, message: str) -> None:
        if message not in self._noticed:
            self._noticed.add(message)
            self.listener.notice(message)

    @property
    def _progress(self) -> float:
        """The share of the budget that is spent. Any budget at all buys one check."""
        plan, tally = self.plan, self.tally
        if not (plan.seconds and plan.executions):
            return 1.0
        spent = max(tally.elapsed / plan.seconds, tally.counts["executions"] / plan.executions)
        is_starting = not tally.counts["checks"] and tally.counts["slices"] < 20
        return 0.0 if is_starting and self._seconds_over < _STARTING_SECONDS else min(spent, 1.0)

    @property
    def _seconds_over(self) -> float:
        return self.tally.elapsed - self.plan.seconds - self.plan.overtime

    @contextlib.contextmanager
    def _stopping_on_signals(self) -> Iterator[None]:
        """Let Ctrl-C and SIGTERM end the run between two writes, not in the middle of one."""

        def stop(number: int, frame: object) -> None:
            self.was_interrupted = True
            self.stop.set()

        is_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
        previous = {number: signal.signal(number, stop) for number in numbers}
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)

    def run(self) -> None:
        """Run until the budget is spent or `stop` is set. Then save, and shut the pool down."""
        saved = time.monotonic()
        with self._stopping_on_signals(), contextlib.ExitStack() as ending:
            ending.callback(self.pool.shutdown, cancel_futures=True)
            while not self.stop.is_set() and (
                self._progress < 1 or self._seconds_over < _GRACE_SECONDS
            ):
                # One job waits in line, so that no process idles while a result is taken in.
                while 0 < (size := self.pool.size) >= len(self._tasks) and self._start_a_job():
                    pass
                self.has_lost_its_workers = not size
                if size:
                    self._staffed_at = time.monotonic()
                is_given_up = time.monotonic() - self._staffed_at > _UNSTAFFED_SECONDS
                if not self._tasks and (size or self._progress >= 1 or is_given_up):
                    break
                self._take_a_result()
                self._report_progress()
                if time.monotonic() - saved > _SAVE_SECONDS:
                    self._save()
                    saved = time.monotonic()
            self._save()

    def _start(self, task: _Task, job: Callable[..., Any], *arguments: Any) -> None:
        self._tasks[self.pool.submit(jobs.metered, job, self.judge, *arguments)] = task

    def _start_a_job(self) -> bool:
        progress, spent = self._progress, self.tally.counts["executions"]
        if progress >= 1 and (not self.plan.overtime or self._seconds_over >= 0):
            return False
        is_searching = progress < 1 and self.schedule.targets
        is_sweeping = self.schedule.has_unvisited
        tiers = self.backlog.tiers_due(spent, progress, is_sweeping) if is_searching else TIERS
        if failure := self.backlog.take(tiers):
            is_hurried = len(self.backlog) > tuning.LONG_BACKLOG
            seconds = tuning.HURRIED_SECONDS if is_hurried else tuning.MINIMIZING_SECONDS
            seconds = min(seconds, _GRACE_SECONDS / 4 - min(self._seconds_over, 0))
            task = _Task("minimizing", partial(self._on_investigated, failure), failure)
            self._start(task, investigate_cause, failure, seconds)
        elif self.requested:
            check = self.requested.popleft()
            self._start(_Task("", self._on_checked, None, check.program), jobs.check_all, [check])
        elif is_searching:
            self._search()
        else:
            return False
        return True

    def _search(self) -> None:
        count = 1 + len(self._tasks) // tuning.WORKERS_PER_FURTHER_STEP
        steps = [self.search.next_step() for _ in range(count)]
        calls = [step.call for step in steps]
        self._start(_Task("", partial(self.search.on_steps, steps)), jobs.in_turn, calls)

    def _take_a_result(self) -> None:
        """Take only the oldest that is done, so that with one process a seed fixes the run."""
        if not self._tasks:
            time.sleep(0.25)
        done = wait(self._tasks, 0.25, FIRST_COMPLETED).done
        if not (future := next((each for each in self._tasks if each in done), None)):
            return
        task = self._tasks.pop(future)
        if error := future.exception():
            self._on_error(task, error)
            return
        self._tool_errors = 0
        self.tally.counts["executions"] += future.result().executions
        self.search.busy_seconds += future.result().seconds
        if task.activity:
            self.tally.seconds[task.activity] += future.result().seconds
        task.on_done(future.result())

    def _on_error(self, task: _Task, error: BaseException) -> None:
        """A fault of our own is reported as that. It is never filed, and need not end the night."""
        if isinstance(error, TaskLost):
            if task.failure:
                self.backlog.abandon(task.failure)
            lost = task.failure.program if task.failure else task.program
            self.requested += [self._in_full(lost)] if lost else []
            self.tally.counts["lost"] += 1
            self._notice(f"a task was lost: {error}")
            return
        if task.failure:
            self.backlog.finish(task.failure, was_new=False, executions=0)
            self._mishandled.append(task.failure)
        self._tool_errors += 1
        self.tally.counts["tool errors"] += 1
        is_hopeless = self._tool_errors >= _MAX_TOOL_ERRORS
        cannot_start = isinstance(error, ToolError) and (
            is_hopeless or not self.tally.counts["checks"]
        )
        if cannot_start or isinstance(error, InputError | WorkersClosed):
            raise error
        log = self.plan.out / "errors.log"
        with contextlib.suppress(OSError), log.open("a", encoding="utf-8") as file:
            traceback.print_exception(error, file=file)
        if is_hopeless:
            raise ToolError(f"every task fails; see {log}") from error
        self._notice(f"an error in kerasfuzz itself cost one task; see {log}")

    def _on_checked(self, done: Done) -> None:
        for checked in done.result:
            self._take_in(checked, done.executions // len(done.result))

    def _take_in(self, checked: jobs.Checked, executions: int) -> None:
        check = checked.check
        drawn_for = check.target or check.program.target
        self.tally.add(drawn_for, checked)
        self.search.choose(checked.follow_ups)
        self.schedule.spent[drawn_for] += executions
        self.search.observe(check.program, drawn_for, checked.signal, executions)
        for failure in checked.failures:
            # A step that was added only to go with a target is not what the user asked about.
            is_wanted = check.seed is None or self._targets & failure.program.names
            if is_wanted and self.backlog.add(failure):
                self.schedule.reward(drawn_for, 2 * (failure.label.validity == "valid"))
        for target, kind in {x.target: x.kind for x in checked.failures if x.is_death}.items():
            if self.schedule.is_set_aside_by_death(target, kind == "hang"):
                habit = "running out of time" if kind == "hang" else "killing workers"
                self._notice(f"{target} keeps {habit}, and is set aside for this run")
        if any(rule == ENVIRONMENT.name for rule, _, _ in checked.expected):
            self._notice(ENVIRONMENT_WARNING)

    def _on_investigated(self, original: Failure, done: Done) -> None:
        for failure in done.result.hidden:
            self.backlog.add(failure)
        if filed := filing.as_a_repeat(self.findings, done.result):
            self._on_filed(original, filed, done.executions)
        else:
            task = _Task("confirming", partial(self._on_confirmed, original, done), original)
            self._start(task, confirm, done.result)

    def _on_confirmed(self, original: Failure, minimizing: Done, done: Done) -> None:
        hits = 1 + self.backlog.overflow(original)
        filed = filing.file(self.findings, self.judge.workers, done.result, hits)
        self._on_filed(original, filed, minimizing.executions + done.executions)

    def _on_filed(self, original: Failure, filed: filing.Filed, executions: int) -> None:
        self.tally.counts["unconfirmed"] += filed.outcome == "unconfirmed"
        if filed.outcome == "new":
            self.tally.new[filed.report.id] = round(self.tally.elapsed, 1)
        if filed.outcome in ("new", "regressed"):
            self.listener.found(filed.report)
        self.backlog.finish(original, filed.outcome in ("new", "in the baseline"), executions)
        self.backlog.drop_what_is_explained(filed.report)

    def _report_progress(self) -> None:
        tally, state = self.tally, self.state
        tally.edges, tally.corpus, tally.waiting = (
            state.coverage.edge_count,
            len(state.corpus),
            len(self.backlog),
        )
        for message in (
            *state.corpus.damaged,
            *state.pending.store.damaged,
            *self.findings.unreadable,
        ):
            self._notice(message)
        self.listener.tick(tally)

    def _save(self) -> None:
        self.findings.save_hits()
        self.state.save([*(x.program for x in self._unfinished_failures()), *self._unchecked()])
        self._report_progress()
        self.tally.cpu_seconds = self.pool.cpu_seconds()
        settings: dict[str, Any] = {
            "guides": self.schedule.guides,
            "backends": self.schedule.backends,
        }
        untested = sorted(self._targets - self.tally.checks.keys())
        settings |= {"seed": self.plan.seed, "targets": len(self._targets), "untested": untested}
        if self.tally.counts["probes"] or self.tally.counts["checks"]:  # Or the last run's stay.
            self.tally.save(self.plan.out, settings)
