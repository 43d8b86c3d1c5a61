"""Watches a minimized failure and its neighbours run, for `triage.locating` to compare."""

from collections.abc import Iterable

from kerasfuzz.corpus.backends import by_cost
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.traces import Trace
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.reproducer import Reproducer
from kerasfuzz.fuzz.executor.meter import Allowance
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.clues import Spectra


def _watched(workers: Workers, trial: Trial, backend: str, on: str = "") -> Trace:
    """Follow each script that `trial` ran on `backend`. Which lines run needs no real numbers."""
    scripts = [script for script, where in trial.runner.runs if where == backend]
    return Trace.joined(workers.watch(each, on or backend, None, is_probe=True) for each in scripts)


def spectra_of(reproducer: Reproducer, failure: Failure, siblings: Iterable[Trial]) -> Spectra:
    """`failure` is the smallest that `reproducer` has found."""
    workers, [backend] = reproducer.judge.side(failure), reproducer.faulty
    neighbours = list(reversed(reproducer.tried))  # The last are the nearest to the smallest.
    own = next((x for x, fails in neighbours if fails and x.program == failure.program), None)
    if not own or failure.is_death:
        return Spectra(backend)
    allowance = Allowance(tuning.LOCATING_EXECUTIONS)

    def traces(trials: Iterable[Trial], most: int) -> list[Trace]:
        chosen = list({each.script: each for each in trials}.values())[:most]
        return [_watched(workers, each, backend) for each in chosen if allowance.is_left()]

    results = failure.results.items()
    right = by_cost(b for b, x in results if isinstance(x, str) and b not in failure.backends)
    return Spectra(
        backend,
        smallest=_watched(workers, own, backend),
        elsewhere=_watched(workers, own, backend, on=right[0]) if right else None,
        siblings={each.api.name: _watched(workers, each, backend) for each in siblings},
        passing=traces((x for x, fails in neighbours if not fails), tuning.PASSING_NEIGHBOURS),
        failing=traces((x for x, fails in reproducer.tried if fails), tuning.FAILING_NEIGHBOURS),
    )
