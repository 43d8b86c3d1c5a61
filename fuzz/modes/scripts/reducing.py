"""Reduces a script's source while it goes on failing as it did, and passing where it did."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from kerasfuzz.fuzz.executor.attempts import Result
from kerasfuzz.fuzz.modes.scripts.bench import Side
from kerasfuzz.fuzz.modes.scripts.standalone import standalone_forms, with_its_arguments
from kerasfuzz.fuzz.modes.scripts.survey import (
    OTHER_SEEDS,
    Sighting,
    is_alike,
    on_every_side,
    statement_of,
)
from kerasfuzz.minimizer.source.passes import Symptom
from kerasfuzz.minimizer.source.reduction import Reduction

# A try that takes this many times as long as the best so far has gone astray.
_TIMEOUT_FACTOR, _LEAST_SECONDS = 3, 10.0
# So many of the last scripts are tried in an unused interpreter, until one fails there too.
_MOST_CONFIRMED = 3


@dataclass(frozen=True)
class ReductionProgress:
    seconds: float
    tries: int
    lines: int


# It hears of each try, and None at the end.
Listener: TypeAlias = Callable[[ReductionProgress | None], None]


@dataclass(frozen=True)
class Reduced:
    # Of the reduced script.
    sighting: Sighting
    is_fixed_point: bool = True
    needs_its_seed: bool = False
    was_interrupted: bool = False


class _OutOfTime(Exception):
    pass


class _Predicate:
    def __init__(self, sighting: Sighting, seconds: float, tell: Listener) -> None:
        self._original, self._seconds, self._tell = sighting, seconds, tell
        self._started, self._tries, self._statement = time.monotonic(), 0, sighting.statement
        alike = [
            x for x, result in sighting.results.items() if is_alike(result.ending, sighting.ending)
        ]
        self.side = min(alike, key=lambda side: sighting.results[side].seconds)
        self._pace = dict(sighting.results)
        # By each script that was accepted: how it ended.
        self.accepted = {sighting.source: sighting.results[self.side]}

    def holds(self, source: str, result: Result, side: Side) -> bool:
        """Say whether `result` is the original failure, and does no harm that that did not."""
        original, ending = self._original, result.ending
        before = original.results[side]
        if not (ending and before.ending and is_alike(ending, before.ending)):
            return False
        routes = ({x.function for x in each.error.frames[-3:]} for each in (ending, before.ending))
        is_on_its_line = statement_of(ending, source, original.bench) == self._statement
        return (
            result.touched <= before.touched
            and result.read <= before.read  # Such as what an earlier run of it has saved.
            and result.was_refused <= before.was_refused
            and (is_on_its_line or not original.is_after_keras)
            and (bool(original.witness) or next(routes) == next(routes))
        )

    def _run(self, source: str, side: Side) -> Result:
        seconds = max(_TIMEOUT_FACTOR * self._pace[side].seconds, _LEAST_SECONDS)
        return self._original.bench.run(source, side, self._original.seed, seconds)

    def __call__(self, source: str) -> bool:
        if (spent := time.monotonic() - self._started) > self._seconds:
            raise _OutOfTime
        self._tries += 1
        self._tell(
            ReductionProgress(spent, self._tries, next(reversed(self.accepted)).count("\n") + 1)
        )
        witness, results = self._original.witness, {}
        for side in sorted(filter(None, (self.side, witness)), key=lambda x: self._pace[x].seconds):
            result = results[side] = self._run(source, side)
            is_harmless = result.touched <= self._original.results[side].touched
            passes = is_harmless and not (result.ending or result.diverged)
            if not (passes if side == witness else self.holds(source, result, side)):
                return False
        self._pace |= results
        self.accepted[source] = results[self.side]
        return True


def _confirmed(sighting: Sighting, fails: _Predicate) -> Sighting:
    """Return the smallest that fails in an unused interpreter, on the user's side if it does."""
    bench = sighting.bench
    for source in list(reversed(fails.accepted))[:_MOST_CONFIRMED]:
        bench.refresh()
        for side in dict.fromkeys([sighting.side, fails.side]):
            if fails.holds(source, result := bench.run(source, side, sighting.seed), side):
                return on_every_side(
                    replace(sighting, source=source, side=side, results={side: result})
                )
    return sighting


def _needs_its_seed(sighting: Sighting) -> bool:
    runs = (sighting.bench.run(sighting.source, sighting.side, seed) for seed in OTHER_SEEDS)
    return not all(is_alike(result.ending, sighting.ending) for result in runs)


def reduced(sighting: Sighting, seconds: float, tell: Listener) -> Reduced:
    """On Ctrl-C, return the best so far."""
    if not sighting.repeats:
        return Reduced(replace(sighting, source=standalone_forms(sighting)[-1]))
    sighting.bench.arguments = ()  # From here on they stand in the script, as in its repro.
    fails, is_fixed_point = _Predicate(sighting, seconds, tell), False
    try:
        with contextlib.suppress(_OutOfTime):
            as_it_is = with_its_arguments(sighting.source, sighting.bench.script)
            source = next(filter(fails, standalone_forms(sighting)), as_it_is)
            has_witness = bool(sighting.witness) and (
                sighting.is_a_check or not sighting.is_after_keras
            )
            arrays, is_a_refusal = sighting.result.arrays, sighting.ending.origin == "refusal"
            symptom = Symptom(
                sighting.statement, sighting.is_after_keras, has_witness, arrays, is_a_refusal
            )
            Reduction(source, symptom, fails).run()
            is_fixed_point = True
        final = _confirmed(sighting, fails)
        return Reduced(final, is_fixed_point, _needs_its_seed(final))
    except KeyboardInterrupt:
        source, result = fails.accepted.popitem()
        results = sighting.results | {fails.side: result}
        best = replace(sighting, source=source, side=fails.side, results=results)
        return Reduced(best, is_fixed_point, bool(sighting.seed), was_interrupted=True)
    finally:
        tell(None)
