"""Writes a case as one differentiable number, for the backward pass and finite differences."""

import numpy as np

from corpus.failure import Leaf
from corpus.script import Named, Script, Writer
from corpus.values import Case, tensors
from fuzz.oracles.trial import Trial

# Nobody trains these.
_CONSTANTS = ("y_true", "target", "sample_weight", "mask")


def objective(trial: Trial, case: Case) -> Writer | None:
    """Write `f`, a weighted sum of the outputs, and the `point` at which to differentiate it."""
    writer = Writer(case, trial.api)
    inputs = tensors(writer.case.call).items()
    names = [
        x.code
        for at, x in inputs
        if isinstance(x, Named) and x.is_float and not str(at[0]).endswith(_CONSTANTS)
    ]
    outputs = [leaf for leaf in trial.result(trial.sound[0]) if "float" in leaf.dtype]
    has_weights = trial.plain(trial.sound[0]).has_weights and "trainable: False" not in trial.traits
    if not outputs or not (names or has_weights):
        return None
    writer.construct()
    writer.build()
    terms = " + ".join(_weighted_sum(leaf) for leaf in outputs)
    call = f"y = {writer.forward(writer.case.call)}"
    parameters = point = ", ".join(names)
    if trial.api.kind == "layer":  # The scope also keeps a layer's state from moving between calls.
        weights = writer.trainable_weights()
        call = f"with keras.StatelessScope(list(zip({weights}, weights))):\n        {call}"
        parameters = ", ".join([*names, "*weights"])
        point = ", ".join([*names, f"*(w + 0 for w in {weights})"])
    writer.add(
        "objective", f"def f({parameters}):\n    {call}\n    return {terms}\npoint = [{point}]"
    )
    return writer


def _weighted_sum(leaf: Leaf) -> str:
    """Unequal weights, since a plain sum has no gradient through a softmax or a normalization."""
    size = int(np.prod(np.array(leaf.shape, int)))
    if size == 1:
        return f"keras.ops.sum(y{leaf.path})"
    weights = f'np.cos(np.arange({size}, dtype="float32")).reshape({leaf.shape})'
    return f"keras.ops.sum(keras.ops.multiply(y{leaf.path}, {weights}))"


def with_objective(trial: Trial, case: Case, stage: str, code: str, name: str) -> Script:
    writer = objective(trial, case)
    assert writer
    writer.add(stage, code)
    return writer.script(name, traceable=stage == "backward")
