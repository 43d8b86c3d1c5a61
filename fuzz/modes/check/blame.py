"""Decides which property of the user's code a failure breaks, if any."""

from kerasfuzz.corpus.api import SHAPE_METHODS
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.fuzz.oracles.table import ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.example import ExampleTarget


def broken_property(failure: Failure, trial: Trial, target: ExampleTarget) -> str | None:
    """`trial` is of the failure's program."""
    own = ORACLES[failure.oracle].property
    if failure.kind != "backend-error" or own not in ("runs", "training"):
        return own
    backend, error = failure.backends[0], failure.errors[0]
    if target.is_at_another_batch_size(failure.call):
        example = trial.variant(target.example.alone())
        return None if example.plain(backend).error else "short batch"
    if error.stage != "symbolic" or not trial.runs_eagerly(backend):
        return "runs"
    # Only the symbolic call fails: either the code's own shape inference, or a trace of `call`.
    inferring = {site.function for site in target.api.own_sites(*SHAPE_METHODS)}
    return "shapes" if any(frame.function in inferring for frame in error.frames) else "compiled"
