"""The list of oracles."""

from kerasfuzz.corpus.failure import SPOILING
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.oracles import (
    batches,
    bounds,
    compiled,
    empty,
    equivalents,
    errors,
    gradients,
    inputs,
    modes,
    optimizers,
    padding,
    precision,
    roles,
    roundtrips,
    sampling,
    state,
    static,
    values,
)
from kerasfuzz.fuzz.oracles.models import as_written, entry_points, logs, own_step, portability
from kerasfuzz.fuzz.oracles.oracle import Oracle

# The cheap oracles go first, and then the costly ones, each in this order and then in that of
# their file. On each backend, the first to fail decides the kind.
_MODULES = (
    *(errors, values, static, bounds, equivalents, optimizers, sampling, inputs, empty, state),
    *(roles, modes, gradients, roundtrips, compiled, batches, padding, precision, own_step),
    *(entry_points, as_written, logs, portability),
)
EVERY_ORACLE = {
    name: each
    for module in _MODULES
    for name, each in vars(module).items()
    if isinstance(each, Oracle)
}
ORACLES = {name: each for name, each in EVERY_ORACLE.items() if each.is_searched}
ORACLES_OF_MODELS = [name for name, each in ORACLES.items() if each.is_of_models]
ORACLES_OF_DATA = [name for name, each in ORACLES.items() if each.is_of_the_data]
ORACLES_OF_DTYPES = [*ORACLES_OF_DATA, "static_dtype", "half_precision"]
CHEAP_ORACLES = [name for name, x in ORACLES.items() if not (x.chance or x.is_of_models)]


def spoils(kind: str, oracle: str) -> bool:
    """Say whether nothing that a backend computes can be trusted after such a failure."""
    return kind in SPOILING and (oracle not in EVERY_ORACLE or EVERY_ORACLE[oracle].spoils)


def oracles_to_reach(program: Program, is_thorough: bool = True) -> list[str]:
    """Return few oracles that run most of the code that `program` can reach.

    The others run the same code again, under a compiler or a gradient tape.
    """
    if program.model_steps:
        return ["errors", "model_errors", *(["training"] if is_thorough else [])]
    return [*CHEAP_ORACLES, "config", *(["saved_model"] if is_thorough else [])]
