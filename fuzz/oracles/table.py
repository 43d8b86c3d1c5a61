"""The list of oracles, and how a program goes through them."""

import time
from collections.abc import Collection

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.training import is_one_fit
from kerasfuzz.fuzz.oracles import (
    arrival,
    batches,
    compiled,
    errors,
    formulas,
    gradients,
    optimizers,
    roundtrips,
    sampling,
    soundness,
    state,
    static,
    training,
    values,
)
from kerasfuzz.fuzz.oracles.accidents import accidents
from kerasfuzz.fuzz.oracles.equivalents import EQUIVALENCES
from kerasfuzz.fuzz.oracles.models import as_written
from kerasfuzz.fuzz.oracles.models.callbacks import callback_promises
from kerasfuzz.fuzz.oracles.models.logged_loss import logged_loss
from kerasfuzz.fuzz.oracles.models.portability import file_of_another_backend
from kerasfuzz.fuzz.oracles.models.twins import model_twins
from kerasfuzz.fuzz.oracles.oracle import ANY, NOT_INVALID, Oracle
from kerasfuzz.fuzz.oracles.trial import Trial

# In the order of the stages: on each backend, the first to fail decides the kind.
ORACLES = {
    oracle.inspect.__name__: oracle
    for oracle in (
        Oracle(errors.errors, "runs", ANY),
        Oracle(values.values, "backends agree"),
        Oracle(soundness.inputs_unchanged, "backends agree"),
        Oracle(soundness.finite, "backends agree"),
        Oracle(static.static_shape, "shapes", ANY),
        Oracle(static.static_dtype, "shapes", NOT_INVALID),
        Oracle(static.mask_is_passed_on, "masks"),
        Oracle(soundness.half_precision, "backends agree"),
        *(
            Oracle(each, "masks" if "mask" in each.__name__ else "equivalent calls")
            for each in EQUIVALENCES
        ),
        *formulas.ORACLES,
        *optimizers.ORACLES,
        *sampling.ORACLES,
        *arrival.ORACLES,
        *state.ORACLES,
        Oracle(gradients.gradients, "gradients", is_costly=True),
        Oracle(roundtrips.config, "save and load", NOT_INVALID, is_costly=True),
        Oracle(roundtrips.saved_model, "save and load", NOT_INVALID, is_costly=True),
        Oracle(compiled.functional_model, "compiled", is_costly=True),
        Oracle(compiled.graph, "compiled", is_costly=True),
        Oracle(compiled.jit, "compiled", is_costly=True),
        Oracle(batches.batch_size, "short batch", is_costly=True),
        Oracle(training.training, "training", is_costly=True),
        Oracle(as_written.model_errors, "training", is_costly=True),
        Oracle(as_written.data_unchanged, "training", is_costly=True),
        Oracle(model_twins, "training", is_costly=True),
        Oracle(logged_loss, "training", is_costly=True),
        Oracle(callback_promises, "training", is_costly=True),
        Oracle(as_written.model_values, "training", is_costly=True),
        Oracle(file_of_another_backend, "save and load", is_costly=True),
    )
}
# `accidents` runs only where it is named, which no search does.
EVERY_ORACLE = ORACLES | {"accidents": Oracle(accidents, "runs", ANY)}
CHEAP_ORACLES = [name for name, oracle in ORACLES.items() if not oracle.is_costly]


def oracles_to_reach(program: Program, is_thorough: bool = True) -> list[str]:
    """Return few oracles that run most of the code that `program` can reach.

    The others run the same code again, under a compiler or a gradient tape.
    """
    if program.model_steps and not is_one_fit(program):
        return ["errors", "model_errors"]
    return [*CHEAP_ORACLES, "config", *(("saved_model", "training") if is_thorough else ())]


def apply_oracles(
    trial: Trial, oracles: Collection[str] = ORACLES, one_kind_a_backend: bool = True
) -> list[Failure]:
    """Without `one_kind_a_backend`, only a wrong result rules a backend out for later oracles."""
    failures = []
    for name, oracle in EVERY_ORACLE.items():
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
