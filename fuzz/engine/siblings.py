"""Going up: if other APIs fail on a minimal case alike, the fault is in code that they share."""

import contextlib
import itertools
import random
from collections.abc import Collection, Iterator

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.traits import Trait
from kerasfuzz.fuzz.declaration.context import NONSENSE
from kerasfuzz.fuzz.declaration.target import Target
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.reproducer import Reproducer
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.registry import Registry
from kerasfuzz.triage.signatures import fingerprint, stem

# Few of the nearest take the case as it is, so more are asked than are run.
_MOST_ASKED = 10
# One could have the same slip in code of its own.
_FEWEST_ALIKE = 2


def transplanted(call: Call, target: Target, kept: Collection[str]) -> Program | None:
    """Return a call of `target` that is as like `call` as it can be, with the `kept` arguments."""
    if not set(kept) <= target.domains.keys():
        return None
    given = {name: x for name, x in call.arguments.items() if name in target.domains}
    fresh = [name for name, x in target.domains.items() if x.chance >= 1 and name not in given]
    with contextlib.suppress(*NONSENSE):
        moved = Call.of(target.api, given, call.settings)
        repaired = target.repair(moved, random.Random(0), fresh=fresh, pinned=kept)
        return repaired and repaired.alone()
    return None


def _nearest(registry: Registry, call: Call, kept: Collection[str]) -> list[Target]:
    """Those of one stem run the same code anyway, so each stem is asked once, and its own never."""
    own, names = call.api, call.api.parameters.keys()

    def likeness(target: Target) -> tuple[bool, float]:
        """One that leaves the arguments to its base class has no code of its own for them."""
        theirs = target.api.parameters
        share = len(names & theirs.keys()) / len(names | theirs.keys())
        return all(theirs[name].inherited for name in kept), share

    by_stem = {
        stem(name): x
        for name, x in registry.targets.items()
        if (x.api.family, x.api.kind) == (own.family, own.kind)
        and not (x.is_guessed or name in registry.skipped)
        and set(kept) <= x.domains.keys()
    }
    by_stem.pop(stem(own.name), None)
    return sorted(by_stem.values(), key=likeness, reverse=True)[:_MOST_ASKED]


def _symptom(failure: Failure, backend: str) -> object:
    result = failure.results.get(backend)
    raised = fingerprint(result) if result and not isinstance(result, str) else ""
    return failure.kind, failure.symptom, failure.headline, failure.way, raised


def failing_alike(reproducer: Reproducer, failure: Failure, trigger: set[Trait]) -> list[Trial]:
    """Return the trials of the siblings that fail as the minimal `failure` does, if most do."""
    call, judge, [backend] = failure.call, reproducer.judge, reproducer.faulty
    kept = [name for name in call.arguments if Trait.given(name) in trigger]

    def trials() -> Iterator[Trial]:
        for target in _nearest(judge.registry, call, kept):
            program = transplanted(call, target, kept)
            trial = program and reproducer.any_trial(program)
            if trial and trial.label.validity == "valid" and trigger <= trial.traits:
                yield trial

    alike = list[Trial]()
    for count, trial in enumerate(itertools.islice(trials(), tuning.SIBLINGS), 1):
        found = (x for x in judge.failures(trial, [failure.oracle]) if backend in x.backends)
        alike += (
            [trial] if _symptom(failure, backend) in (_symptom(x, backend) for x in found) else []
        )
        if count - len(alike) > tuning.SIBLINGS - _FEWEST_ALIKE:
            break
    return alike if len(alike) >= _FEWEST_ALIKE else []
