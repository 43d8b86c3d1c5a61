"""Applies the oracles to a program, and puts a failure down to the first step that shows one."""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace

from kerasfuzz.corpus.backends import enough_to_vote
from kerasfuzz.corpus.failure import DEADLY, Failure
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.training import Training
from kerasfuzz.corpus.values import Ref, find
from kerasfuzz.fuzz.oracles.judge import judge
from kerasfuzz.fuzz.oracles.models.blame import blamed_closely
from kerasfuzz.fuzz.oracles.table import EVERY_ORACLE, ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial

# Damage that these would see upstream can show downstream as anything.
_UPSTREAM_ORACLES = ("errors", "values", "static_shape")
# If training fails in one of these ways, the cause may be one part's backward pass.
_KINDS_OF_LEARNING = ("wrong-gradient", *DEADLY)


def check(
    trial: Trial,
    oracles: Collection[str] = ORACLES,
    one_kind_a_backend: bool = True,
    rng: random.Random | None = None,
) -> list[Failure]:
    failures = judge(trial, oracles, one_kind_a_backend, rng)
    if trial.program.is_one_api:
        return failures
    if failures:
        found = _first_to_diverge(trial, failures, rng)
        return [blamed_closely(trial, each) for each in found] if found is failures else found
    if rng and trial.program.model_steps:
        return []  # Its layers have visits of their own.
    # References and equivalent calls can judge only one call, so each is also run alone.
    calls = [call for call in trial.calls if len(trial.calls) > 1 and not find(Ref, call)]
    for call in rng.sample(calls, min(len(calls), 1)) if rng else calls:
        alone = trial.variant(call.alone())
        if alone.label.validity == "valid":
            failures += judge(alone, oracles, one_kind_a_backend, rng)
            trial.log.excused |= alone.log.excused
    return failures


def _first_to_diverge(
    trial: Trial, failures: list[Failure], rng: random.Random | None
) -> list[Failure]:
    """An intended difference in a part explains any later one, as a failure there does."""
    faulty, first = {backend for each in failures for backend in each.backends}, failures[0]
    oracles = {*_UPSTREAM_ORACLES, *(each.oracle for each in failures)}
    is_in_learning = (
        EVERY_ORACLE[first.oracle].property == "training" and first.kind in _KINDS_OF_LEARNING
    )
    oracles |= {"gradients"} if is_in_learning else set()

    def is_telling(found: Failure) -> bool:
        is_aside = is_in_learning and found.oracle == "gradients" and found.kind != first.kind
        # Later steps may fit only the wrong shape, and so fail on the backends that are right.
        misleads = found.oracle == "values" and found.symptom.is_of_the_layout
        return misleads or (bool(faulty & set(found.backends)) and not is_aside)

    parts = {canonical(part): part for part in _parts(trial)}
    parts.pop(canonical(trial.program), None)
    needed = faulty.union(*(each.witnesses for each in failures))
    backends = enough_to_vote(trial.backends, needed) if rng else trial.backends
    for part in (trial.variant(each, backends) for each in parts.values()):
        if part.label.validity == "invalid" != trial.label.validity:
            continue  # Unequal leading sizes, for one, are judged only together with training.
        if found := list(filter(is_telling, judge(part, oracles, rng=rng))):
            return found
        excused = {(rule, backend) for rule, backend in part.log.excused if backend in faulty}
        if excused and not (is_in_learning or first.is_death):
            trial.log.excused.update(excused)
            return []
    return failures


def _parts(trial: Trial) -> Iterator[Program]:
    """Yield each call alone and with the steps that it needs, then what only training runs."""
    program = trial.program
    for step, call in zip(program.calls, trial.calls, strict=True):
        if not find(Ref, call):
            yield call.alone()
        yield program.forward.until(step)
    if not (training := Training.of(program)):
        return
    for call in (call for call in trial.calls if not find(Ref, call)):
        if "training" in call.api.parameters and not call.api.parameters["training"].inherited:
            yield replace(call, args={**call.args, "training": True}).alone()
    output = trial.results.get(Ref(program.calls[-1].name))
    objectives = output and training.objectives(output, trial.catalog)
    yield from (call.alone() for call in objectives or ())
