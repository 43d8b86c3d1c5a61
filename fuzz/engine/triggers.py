"""What a failure needs, by the variants that were tried, and what fails once that is taken away."""

import itertools
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import TypeVar

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.traits import Trait, call_traits
from kerasfuzz.fuzz.engine.reproducer import Reproducer
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.minimizer import passes

_T = TypeVar("_T", bound=Hashable)

# The last tries are the nearest to the minimum, and so tell the most.
_MOST_PASSING = 80
# Each of these changes little else, so another fault is likely to outlast it.
_REMOVING_PASSES = (
    *(passes.drop_arguments, passes.simplify_dtypes, passes.reveal_sizes),
    passes.simplify_all_values,
)
_MOST_REMOVALS = 24


def needed(
    own: Collection[_T], failing: Iterable[Collection[_T]], passing: Iterable[Collection[_T]]
) -> set[_T]:
    """Return what every failing variant has, and a passing one lacks with as little else as any."""
    common = set(own).intersection(*failing)
    lacks = {frozenset(common.difference(each)) for each in passing} - {frozenset()}
    return {x for lack in lacks if not any(other < lack for other in lacks) for x in lack}


def _needed_by(
    reproducer: Reproducer, failure: Failure, traits_of: Callable[[Trial], Collection[_T]]
) -> set[_T]:
    own = reproducer.any_trial(failure.program)
    assert own
    tried = [x for x in reproducer.tried if x[0].api.name == own.api.name]
    failing = (trial for trial, fails in tried if fails)
    # What raises, and so escapes the oracle, has not passed.
    passing = [x for x, fails in tried if not fails and set(reproducer.faulty) <= set(x.answering)]
    return needed(traits_of(own), map(traits_of, failing), map(traits_of, passing[-_MOST_PASSING:]))


def trigger_of(reproducer: Reproducer, failure: Failure) -> set[Trait]:
    """`failure` is the smallest that `reproducer` has found."""
    return _needed_by(reproducer, failure, lambda trial: trial.traits)


def idle_arguments(reproducer: Reproducer, failure: Failure) -> frozenset[str]:
    """Return those of which no trait was seen to matter."""
    named = _needed_by(reproducer, failure, lambda trial: set(call_traits(trial.call)))
    return frozenset(failure.call.arguments.keys() - {name for name, _ in named})


def hidden_behind(reproducer: Reproducer, original: Failure, trigger: set[Trait]) -> list[Failure]:
    """Return how `original` still fails without the `trigger` of what it has shrunk to."""
    program, backends = original.program, reproducer.backends
    variants = (x for each in _REMOVING_PASSES for x in each(program) if trigger)
    for variant in itertools.islice(variants, _MOST_REMOVALS if program.is_one_api else 0):
        trial = reproducer.any_trial(variant, backends)
        if trial and not trigger <= trial.traits and trial.label.validity == "valid":
            return reproducer.judge.failures(trial, [original.oracle])
    return []
