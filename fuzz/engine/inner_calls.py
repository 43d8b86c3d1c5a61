"""Going down: if an op that a failing case calls fails alone on those inputs, it is the cause."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from kerasfuzz.corpus.backends import enough_to_vote
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Error, Failure
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.traces import InnerCall
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.reproducer import Reproducer
from kerasfuzz.fuzz.oracles.trial import run_together
from kerasfuzz.fuzz.targets.registry import Registry
from kerasfuzz.triage.signatures import fingerprint

# These judge one op as they judge a layer. Any other is of how the ops are put together.
_ORACLES = ("errors", "values", "finite", "gradients")
_MOST_UNWOUND = 4


def _as_calls(registry: Registry, made: list[InnerCall]) -> Iterator[Call]:
    """A backend's function for an op has the op's name, in a file of the same name."""
    ops = (x.api for x in registry.targets.values() if x.api.family == "ops")
    sites = ((api.sites.get("call"), api) for api in ops)
    by_place = {(PurePosixPath(x.file).stem, x.function): api for x, api in sites if x}
    for each in made:
        api = by_place.get((each.module, each.function))
        if api and each.arguments.keys() <= api.parameters.keys():
            given = each.arguments.items()
            yield Call.of(api, {n: x for n, x in given if not api.parameters[n].is_default(x)})


def _is_alike(inner: Failure, outer: Failure, backend: str) -> bool:
    mine, theirs = inner.results[backend], outer.results[backend]
    if isinstance(mine, Error) and isinstance(theirs, Error):
        return fingerprint(mine) == fingerprint(theirs)
    is_silent = isinstance(mine, str) and isinstance(theirs, str)
    return is_silent and set(inner.backends) <= set(outer.backends)


def inner_failure(reproducer: Reproducer, failure: Failure) -> Failure | None:
    """Return that of the first call to end which fails alone as the minimal `failure` does."""
    judge, [backend] = reproducer.judge, reproducer.faulty
    own = reproducer.any_trial(failure.program)
    if not own or failure.oracle not in _ORACLES:
        return None
    made = judge.workers.inner_calls(own.script, backend)
    calls = (replace(x, settings=failure.call.settings) for x in _as_calls(own.registry, made))
    programs = {canonical(x.alone()): x.alone() for x in calls if x.target != failure.target}
    # Those that an error has passed through are the last to end.
    chosen = list(programs.values())
    chosen = chosen[-_MOST_UNWOUND:] if own.plain(backend).error else chosen
    backends = enough_to_vote(judge.workers.backends, [backend, *failure.witnesses])
    trials = (reproducer.any_trial(x, backends) for x in chosen[: tuning.INNER_CALLS])
    valid = [each for each in trials if each and each.declared_label.validity == "valid"]
    run_together(valid)
    found = (each for trial in valid for each in judge.failures(trial, [failure.oracle]))
    return next(
        (x for x in found if backend in x.backends and _is_alike(x, failure, backend)), None
    )
