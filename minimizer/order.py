"""What "simpler" means. Every pass is held to this one order, so minimizing always ends."""

import math
from collections import Counter
from typing import Any

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.training import ON_ONE_BATCH, PLAIN_APIS
from kerasfuzz.corpus.values import Tensor, Value, tensors, walk

# The simplest numbers first. 1 leads because 0 is so often a special case of its own.
SIMPLEST = (1, 2, 0, -1, 3, 0.5)


def number_cost(value: float) -> float:
    if value in SIMPLEST:
        return SIMPLEST.index(value)
    if not math.isfinite(value):
        return 1000
    cost = len(SIMPLEST) + math.log2(2 + abs(value)) + (value < 0)
    return cost if value == int(value) else cost + 40 + len(f"{value:.6g}")


def scalar_cost(value: Value) -> float:
    if type(value) is int:
        return 2 * abs(value) + (value < 0)
    return number_cost(value) if type(value) is float else 0


def _data_cost(tensor: Tensor) -> float:
    if tensor.dtype in ("string", "complex64"):
        return 0 if tensor.fill == "ones" else 1
    counts = Counter(array(tensor).astype(float).ravel().tolist())
    return round(sum(number_cost(value) * count for value, count in counts.items()), 6)


def complexity(program: Program) -> tuple[Any, ...]:
    """Return a key by which simpler programs sort first."""
    values = [value for _, value in walk(program)]
    held = [x for _, x in sorted(tensors(program).items(), key=lambda item: str(item[0]))]
    return (
        sum(step.verb in ("call", "model") for step in program.steps),
        len(program.names.difference(PLAIN_APIS)) if program.model_steps else 0,
        len(program.steps),
        sum(step.method in ON_ONE_BATCH for step in program.steps),
        len(values),
        sum(len(step.refs) for step in program.steps),
        sum(tensor.rank for tensor in held),
        sum(tensor.size for tensor in held),
        sum(tensor.dtype != "float32" for tensor in held),
        sum(tensor.dtype not in ("float32", "int32", "bool") for tensor in held),
        sum(tensor.symbolic_shape.count(None) for tensor in held),
        sum(map(scalar_cost, values)),
        [tensor.shape for tensor in held],
        sum(map(_data_cost, held)),
        sum(tensor.values is None for tensor in held),
        canonical(program),
    )
