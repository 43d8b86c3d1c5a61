"""Finds the release of Keras in which a failure began or ended, trying as few as it can."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, TypeAlias

from kerasfuzz.corpus.backends import by_cost
from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.validation import validated
from kerasfuzz.fuzz.executor.backends import checked
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.replay import replay_case, still_shows
from kerasfuzz.fuzz.modes.scripts.stored import still_fails
from kerasfuzz.fuzz.oracles.expected import ENVIRONMENT
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.report import Report, Result

# Whether a release has the failure; None if it cannot tell.
Fails: TypeAlias = Callable[[str], bool | None]
# With so many in a row that cannot tell, the answer is the whole stretch.
_MOST_SKIPPED = 40


@dataclass(frozen=True)
class Boundary:
    """`release` is the first to be bad, or fixed. With no `before`, none older can tell."""

    to: Literal["bad", "fixed"]
    release: str
    # The last release known to be otherwise, and those between that cannot tell.
    before: str | None
    skipped: tuple[str, ...] = ()


def _spread(releases: Sequence[str]) -> Sequence[str]:
    """Return the first few, and then others at ever longer steps."""
    further = (_MOST_SKIPPED * 2**power for power in range(len(releases).bit_length()))
    return [*releases[:_MOST_SKIPPED], *(releases[i] for i in further if i < len(releases))]


def find_boundary(
    releases: Sequence[str], fails: Fails, hint: str | None = None
) -> Boundary | None:
    """Search `releases`, oldest first. Return None if no release that was tried fails.

    A failure that came and went is only found given `hint`, a release that has it.
    """
    fails = cache(fails)
    newest = next((each for each in _spread(releases[::-1]) if fails(each) is not None), None)
    if newest is None:
        return None
    if not fails(newest) and hint in releases and hint and fails(hint):
        start = hint
    else:
        start = next((each for each in _spread(releases) if fails(each) is not None), newest)
    if fails(start) == fails(newest):
        return Boundary("bad", start, None) if fails(start) else None
    low, high = releases.index(start), releases.index(newest)
    skipped: set[int] = set()
    while sum(low < each < high for each in skipped) < min(high - low - 1, _MOST_SKIPPED):
        # Commits that do not start come in runs, so halve the longest stretch that is untried.
        ends = sorted({low, high, *(each for each in skipped if low < each < high)})
        middle = (sum(max(pairwise(ends), key=lambda pair: pair[1] - pair[0])) + 1) // 2
        if (verdict := fails(releases[middle])) is None:
            skipped.add(middle)
        elif verdict == fails(newest):
            high = middle
        else:
            low = middle
    between = tuple(releases[low + 1 : high])
    return Boundary("bad" if fails(newest) else "fixed", releases[high], releases[low], between)


class CannotTell(Exception):
    """The message says why."""


class Suspect:
    """The failure to follow. A bare case takes the first failure that some release shows."""

    def __init__(self, case: Program, report: Report | None, backends: list[str]) -> None:
        self.case, self.backends = case, backends
        self.report: Report | None = None
        # Why each release that could not tell, could not.
        self.obstacles: dict[str | None, str] = {}
        if report:
            self._follow(report)
        checked(self.backends)

    def _follow(self, report: Report) -> None:
        """One faulty backend will do, since every release must start each backend anew."""
        faulty = by_cost(each for each in report.backends if each in self.backends)[:1]
        if not faulty:
            raise InputError(f"{report.id} shows only on {', '.join(report.backends)}")
        self.backends = list(dict.fromkeys([*faulty, *report.witnesses]))
        self.report = report.model_copy(update={"backends": faulty})

    def fails_on(self, setup: Setup) -> bool | None:
        try:
            with Workers(setup, self.backends) as workers:
                return self._fails_in(workers)
        except (CannotTell, ToolError) as reason:
            self.obstacles[setup.keras] = str(reason)
            return None

    def _fails_in(self, workers: Workers) -> bool:
        catalog = workers.registry.catalog
        try:
            trial = Trial(workers, validated(self.case, catalog), self.backends)
        except InputError as error:
            raise CannotTell(str(error).partition(";")[0]) from None
        if self.report is None:
            return self._first_failure(trial)
        if trial.label.validity != self.report.validity:
            raise CannotTell(f"its signature leaves the case's validity {trial.label.validity}")
        if (shown := still_shows(trial, self.report)) is None:
            raise CannotTell(_obstacle(trial))
        if not shown and not trial.answering and trial.label.validity != "invalid":
            raise CannotTell(_obstacle(trial))
        return bool(shown)

    def _first_failure(self, trial: Trial) -> bool:
        if failures := replay_case(trial):
            self._follow(report_of(failures[0], self.case, failures[0].traits, [], {}))
        elif any(rule == ENVIRONMENT.name for rule, _ in trial.log.excused):
            raise CannotTell(_obstacle(trial))
        return bool(failures)


class ScriptSuspect:
    """A finding whose repro is a reduced script."""

    def __init__(self, report: Report, repro: Path) -> None:
        self.report, self._repro = report, repro
        self.obstacles: dict[str | None, str] = {}

    def fails_on(self, setup: Setup) -> bool | None:
        try:
            with Workers(setup, checked(self.report.backends[:1])) as workers:
                fails, result = still_fails(workers, self.report, self._repro)
        except ToolError as reason:
            fails, result = None, Result(result=str(reason))
        if fails is None:
            self.obstacles[setup.keras] = result.line
        return fails


def _obstacle(trial: Trial) -> str:
    errors = (outcome.error for outcome in trial.runner.outcomes.values() if outcome.error)
    return next((error.headline for error in errors), "the case does not run far enough")
