"""Bounds how far saving may move a quantized LoRA layer, whose merged kernel is quantized anew."""

import numpy as np

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.values import drop, tensors
from kerasfuzz.fuzz.oracles.comparison import scale
from kerasfuzz.fuzz.oracles.trial import Trial

# The code of the kernel's largest element. Rounding moves each by half a step, so a step is ample.
_LARGEST_CODE = {"int8": 127, "int4": 7}


def _gain(call: Call) -> float:
    """Return the most that an output moves if each element of the kernel moves by 1."""
    (x,) = tensors(call.args).values()
    if "input_dim" in call.init and not call.args.get("reverse"):
        return 1.0  # An embedding looks one element up.
    summed = tuple(range(1, x.rank)) if "equation" in call.init else ()
    return scale(np.abs(array(x).astype(float)).sum(axis=summed or -1))


def _largest_weight(trial: Trial, backend: str) -> float:
    """Unless it is quantized, a layer gives its kernel with LoRA merged in."""
    writer = trial.variant(drop(trial.call, ("init", "quantize")).alone()).writer()
    writer.construct()
    writer.build()
    name = "embeddings" if "input_dim" in trial.call.init else "kernel"
    writer.add("weights", f"weights = layer.{name}")
    leaves = trial.run(writer.script("weights"), backend).values.get("weights", [])
    return max((scale(leaf.numbers) for leaf in leaves), default=0.0)


def requantizing_slack(trial: Trial, backend: str) -> float:
    """It holds before any activation. A longer program is excused by way of its one layer."""
    init, mode = trial.call.init, str(trial.call.init.get("quantize"))
    if not (trial.program.is_one_api and init.get("lora_rank") and mode in _LARGEST_CODE):
        return 0.0
    return _largest_weight(trial, backend) / _LARGEST_CODE[mode] * max(map(_gain, trial.calls))
