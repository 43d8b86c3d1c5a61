"""The list of oracles, and how a program goes through them."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass

from corpus.failure import Failure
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


@dataclass(frozen=True)
class Oracle:
    inspect: Callable[[Trial], list[Failure]]
    # What `kerasfuzz check` calls the property that it tests.
    property: str
    validities: tuple[str, ...] = _VALID
    # A costly oracle runs further scripts, so a campaign gives it only some of the programs.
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
CHEAP_ORACLES = [name for name, oracle in ORACLES.items() if not oracle.is_costly]


def apply_oracles(
    trial: Trial, oracles: Collection[str] = ORACLES, one_kind_a_backend: bool = True
) -> list[Failure]:
    """Without `one_kind_a_backend`, only a wrong result rules a backend out for later oracles."""
    failures = []
    for name, oracle in ORACLES.items():
        started = time.monotonic()
        if name not in oracles or trial.label.validity not in oracle.validities:
            continue
        trial.oracle = name
        for failure in oracle.inspect(trial):
            failures.append(failure)
            if one_kind_a_backend or failure.kind in ("wrong-value", "static-shape"):
                trial.blamed.update(failure.backends)
        trial.seconds[name] += time.monotonic() - started
    return failures
