"""Writes a program as one differentiable number, for the backward pass and finite differences."""

from textwrap import indent

import numpy as np

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import OWN_STAGE, Leaf
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer, forward_writer
from kerasfuzz.corpus.script import Named, Script
from kerasfuzz.corpus.training import LABELS_AND_WEIGHTS
from kerasfuzz.corpus.traits import Trait
from kerasfuzz.corpus.values import find
from kerasfuzz.fuzz.oracles.sides import Side
from kerasfuzz.fuzz.oracles.trial import Trial

ALL_FINITE = "assert all(keras.ops.all(keras.ops.isfinite(g)) for g in gradients), gradients"
# Nobody trains these.
_CONSTANTS = (*LABELS_AND_WEIGHTS, "mask")


def _trained(writer: Writer) -> list[str]:
    inputs = find(Named, writer.program.calls).items()
    names = (x.code for at, x in inputs if x.is_float and not str(at[1]).endswith(_CONSTANTS))
    return list(dict.fromkeys(names))


def _float_outputs(trial: Trial, backend: str) -> list[Leaf]:
    return [leaf for leaf in trial.result(backend) if "float" in leaf.dtype]


def has_an_objective(trial: Trial, backend: str) -> bool:
    has_weights = (
        trial.plain(backend).has_weights and Trait("trainable", "False") not in trial.traits
    )
    return bool(_float_outputs(trial, backend) and (has_weights or _trained(trial.writer())))


def _weighted_sum(leaf: Leaf) -> str:
    """Unequal weights, since a plain sum has no gradient through a softmax or a normalization."""
    size = int(np.prod(np.array(leaf.shape, int)))
    if size == 1:
        return f"keras.ops.sum(y{leaf.path})"
    weights = f'np.cos(np.arange({size}, dtype="float32")).reshape({leaf.shape})'
    return f"keras.ops.sum(keras.ops.multiply(y{leaf.path}, {weights}))"


def _write_objective(trial: Trial, backend: str, writer: Writer) -> None:
    """Write `f`, a weighted sum of the outputs, and the `point` at which to differentiate it."""
    names, body = _trained(writer), writer.body("y")
    if trial.is_one_call and trial.target.record.takes_symmetric_matrices:
        # Backends share a gradient between the triangles each in its own way. Along the changes
        # that keep the matrix symmetric, all those ways agree.
        body = "".join(f"{x} = ({x} + keras.ops.swapaxes({x}, -1, -2)) / 2\n" for x in names) + body
    parameters = point = ", ".join(names)
    if weights := writer.trainable_weights:  # The scope also keeps state from moving between calls.
        body = f"with keras.StatelessScope(list(zip({weights}, weights))):\n{indent(body, '    ')}"
        parameters = ", ".join([*names, "*weights"])
        point = ", ".join([*names, f"*(w + 0 for w in {weights})"])
    terms = " + ".join(map(_weighted_sum, _float_outputs(trial, backend)))
    body = indent(f"{body}\nreturn {terms}", "    ")
    writer.add(OWN_STAGE, f"def f({parameters}):\n{body}\npoint = [{point}]")


def with_objective(
    trial: Trial, backend: str, code: str, variable: str, stage: str = OWN_STAGE
) -> Side:
    """`f` reads the program's variables, so `code` may assign only to names that are reserved."""

    def way(program: Program) -> Script:
        writer = forward_writer(program, trial.catalog)
        writer.construct()
        writer.build()
        _write_objective(trial, backend, writer)
        writer.add(stage, code)
        return writer.script(variable, traceable=stage == "backward")

    return Side(way(trial.program), variable, way)


def backward(trial: Trial, backend: Backend) -> Side:
    return with_objective(trial, backend, backend.backward, "gradients", "backward")
