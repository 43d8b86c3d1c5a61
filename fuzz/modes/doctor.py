"""`kerasfuzz doctor`: whether a backend really runs a case."""

from corpus.calls import Call
from corpus.errors import ToolError
from corpus.values import Tensor
from fuzz.executor.backends import Backend
from fuzz.executor.workers import Workers
from fuzz.oracles.trial import Trial


def examine(workers: Workers, backend: str) -> tuple[bool, str]:
    """Return whether it works, and its version or else what went wrong."""
    try:
        versions = workers.handshake(backend).versions
        dense = workers.registry.catalog["keras.layers.Dense"]
        program = Call.of(dense, {"units": 2, "inputs": Tensor((2, 3))}).alone()
        error = Trial(workers, program, [backend]).plain(backend).error
    except ToolError as failure:
        return False, str(failure)
    version = versions[Backend.parse(backend).package]
    return not error, error.headline if error else f"{version}, with Keras {versions['keras']}"
