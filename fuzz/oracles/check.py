"""The list of oracles, and how a case goes through them."""

import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace

from corpus.failure import Failure
from corpus.values import Case
from fuzz.mutation import models
from fuzz.oracles import (
    batches,
    compiled,
    errors,
    gradients,
    roundtrips,
    soundness,
    state,
    static,
    training,
    values,
)
from fuzz.oracles.equivalents import EQUIVALENCES
from fuzz.oracles.trial import Trial

_VALID = ("valid",)
_NOT_INVALID = ("valid", "unknown")
_ANY = ("valid", "unknown", "invalid")
# If training fails in one of these ways, the cause may be one part's backward pass.
_KINDS_OF_LEARNING = ("wrong-gradient", "crash", "hang")


@dataclass(frozen=True)
class Oracle:
    inspect: Callable[[Trial], list[Failure]]
    # What `kerasfuzz check` calls the property that it tests.
    property: str
    validities: tuple[str, ...] = _VALID
    # A costly oracle runs further scripts, so a campaign gives it only some of the cases.
    is_costly: bool = False


# In the order of the stages: on each backend, the first to fail decides the kind.
ORACLES = {
    oracle.inspect.__name__: oracle
    for oracle in (
        Oracle(errors.errors, "runs", _ANY),
        Oracle(values.values, "backends agree"),
        Oracle(soundness.inputs_unchanged, "backends agree"),
        Oracle(soundness.finite, "backends agree"),
        Oracle(static.static_shape, "shapes", _ANY),
        Oracle(static.static_dtype, "shapes", _NOT_INVALID),
        Oracle(static.mask_is_passed_on, "masks"),
        Oracle(soundness.half_precision, "backends agree"),
        *(
            Oracle(each, "masks" if "mask" in each.__name__ else "equivalent calls")
            for each in EQUIVALENCES
        ),
        Oracle(state.reset_state, "equivalent calls"),
        Oracle(gradients.gradients, "gradients", is_costly=True),
        Oracle(roundtrips.config, "save and load", _NOT_INVALID, is_costly=True),
        Oracle(roundtrips.saved_model, "save and load", _NOT_INVALID, is_costly=True),
        Oracle(compiled.functional_model, "compiled", is_costly=True),
        Oracle(compiled.graph, "compiled", is_costly=True),
        Oracle(compiled.jit, "compiled", is_costly=True),
        Oracle(batches.batch_size, "short batch", is_costly=True),
        Oracle(training.training, "training", is_costly=True),
    )
}


@dataclass
class Verdict:
    failures: list[Failure] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)


def check(
    trial: Trial, oracles: Collection[str] = ORACLES, one_kind_a_backend: bool = True
) -> Verdict:
    """Apply `oracles`. Without `one_kind_a_backend`, only a wrong result rules a backend out."""
    verdict = Verdict()
    for name, oracle in ORACLES.items():
        started = time.monotonic()
        if name not in oracles or trial.label.validity not in oracle.validities:
            continue
        trial.oracle = name
        for failure in oracle.inspect(trial):
            verdict.failures.append(failure)
            if one_kind_a_backend or failure.kind in ("wrong-value", "static-shape"):
                trial.blamed.update(failure.backends)
        verdict.seconds[name] = time.monotonic() - started
    if verdict.failures and trial.case.is_model:
        verdict.failures = _first_to_diverge(trial, verdict.failures, oracles) or verdict.failures
    return verdict


def _first_to_diverge(
    trial: Trial, failures: list[Failure], oracles: Collection[str]
) -> list[Failure]:
    """Damage shows downstream, so look for the shortest start of the model that already fails."""
    faulty = {backend for failure in failures for backend in failure.backends}
    chain, first = trial.case.chain, failures[0]
    is_in_learning = first.oracle == "training" and first.kind in _KINDS_OF_LEARNING

    def failures_of(part: Trial, names: Collection[str]) -> list[Failure]:
        found = check(part, names).failures
        if is_in_learning and "gradients" not in names:
            found += [f for f in check(part, ["gradients"]).failures if f.kind == first.kind]
        return [f for f in found if faulty & set(f.backends)]

    for length in range(len(chain) + bool(trial.case.train)):
        start = trial.variant(replace(trial.case, chain=chain[:length], train={}))
        if start.label.validity == "invalid" != trial.label.validity:
            break  # Unequal leading sizes are judged only together with training.
        found = failures_of(start, oracles)
        # A wrong symbolic dtype is common, and seldom what broke a later layer.
        if found := [f for f in found if f.kind != "static-dtype" or first.kind == f.kind]:
            return found
    for part in _trained_parts(trial) if trial.case.train else ():
        if found := failures_of(trial.variant(part), ["errors"]):
            return found
    return []


def _trained_parts(trial: Trial) -> Iterator[Case]:
    """Yield what may fail by itself: the layer in training mode, the loss, and each metric."""
    case = trial.case
    if "training" in trial.api.parameters:
        yield replace(case, call={**case.call, "training": True}, chain=[], train={})
    parts = list(models.parts(case, trial.workers.registry, trial.output_of))
    yield from filter(None, parts[len(case.chain) :])
