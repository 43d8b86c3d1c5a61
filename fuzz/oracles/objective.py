"""Writes a program as one differentiable number, for the backward pass and finite differences."""

from textwrap import indent

import numpy as np

from kerasfuzz.corpus.failure import OWN_STAGE, Leaf
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer, forward_writer
from kerasfuzz.corpus.script import Named, Script
from kerasfuzz.corpus.values import find
from kerasfuzz.fuzz.oracles.trial import Trial

# Nobody trains these.
_CONSTANTS = ("y_true", "target", "sample_weight", "mask")
# These take only symmetric matrices, and backends share a gradient between the triangles each in
# its own way. Along the changes that keep the matrix symmetric, all those ways agree.
_OF_SYMMETRIC_MATRICES = ("keras.ops.cholesky",)


def objective(trial: Trial, backend: str, program: Program) -> Writer | None:
    """Write `f`, a weighted sum of the outputs, and the `point` at which to differentiate it."""
    writer = forward_writer(program, trial.catalog)
    inputs = find(Named, writer.program.calls).items()
    trained = (x.code for at, x in inputs if x.is_float and not str(at[1]).endswith(_CONSTANTS))
    names = list(dict.fromkeys(trained))
    outputs = [leaf for leaf in trial.result(backend) if "float" in leaf.dtype]
    has_weights = trial.plain(backend).has_weights and "trainable: False" not in trial.traits
    if not outputs or not (names or has_weights):
        return None
    writer.construct()
    writer.build()
    terms = " + ".join(_weighted_sum(leaf) for leaf in outputs)
    body = writer.body("y")
    if trial.is_one_call and trial.api.name in _OF_SYMMETRIC_MATRICES:
        body = "\n".join([*map(_symmetrized, names), body])
    parameters = point = ", ".join(names)
    if weights := writer.trainable_weights:  # The scope also keeps state from moving between calls.
        body = f"with keras.StatelessScope(list(zip({weights}, weights))):\n{indent(body, '    ')}"
        parameters = ", ".join([*names, "*weights"])
        point = ", ".join([*names, f"*(w + 0 for w in {weights})"])
    body = indent(f"{body}\nreturn {terms}", "    ")
    writer.add(OWN_STAGE, f"def f({parameters}):\n{body}\npoint = [{point}]")
    return writer


def _symmetrized(name: str) -> str:
    return f"{name} = ({name} + keras.ops.swapaxes({name}, -1, -2)) / 2"


def _weighted_sum(leaf: Leaf) -> str:
    """Unequal weights, since a plain sum has no gradient through a softmax or a normalization."""
    size = int(np.prod(np.array(leaf.shape, int)))
    if size == 1:
        return f"keras.ops.sum(y{leaf.path})"
    weights = f'np.cos(np.arange({size}, dtype="float32")).reshape({leaf.shape})'
    return f"keras.ops.sum(keras.ops.multiply(y{leaf.path}, {weights}))"


def with_objective(
    trial: Trial, backend: str, program: Program, code: str, stage: str = OWN_STAGE
) -> Script:
    """`f` reads the program's variables, so `code` may assign only to names that are reserved."""
    writer = objective(trial, backend, program)
    assert writer
    writer.add(stage, code)
    return writer.script("gradients", "expected", traceable=stage == "backward")
