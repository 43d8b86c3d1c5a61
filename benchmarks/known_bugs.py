"""Decides whether a finding shows one of the public bugs in known_bugs.yaml.

Its minimized case must call the bug's API and hold its trigger, and it must have the bug's symptom
on one of the bug's backends. The fuzzer never reads this.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.values import Tensor, tensors
from kerasfuzz.fuzz.declaration.context import NONSENSE
from kerasfuzz.triage.report import Report


class Shown:
    """A finding as a trigger sees it: `c.axis` is its argument, or None where it gives none."""

    def __init__(self, report: Report, catalog: Catalog) -> None:
        self.report, self.program = report, validated(report.minimized, catalog).forward
        self.calls = [Call.at(self.program, step, catalog) for step in self.program.calls]
        self.called = [call.target for call in self.calls]
        linked = {name: x for call in self.calls[1:] for name, x in call.init.items()}
        self.arguments = linked | self.calls[0].arguments
        # The further calls of a program's one API.
        self.then = [call.args for call in self.calls[1:] if self.program.is_one_api]

    def __getattr__(self, name: str) -> Any:
        return self.arguments.get(name)

    def data(self, name: str) -> Any:
        return array(self.arguments[name])

    @property
    def is_masked(self) -> bool:
        masks = [at for at in tensors(self.program) if "mask" in str(at)]
        return bool(masks or self.mask_zero or self.called[0].endswith(".Masking"))


def _most(value: int | tuple[int, ...] | None) -> int:
    return int(np.max(value or 1))


def _strided_and_dilated(c: Shown) -> bool:
    return _most(c.strides) > 1 and _most(c.dilation_rate) > 1


def _not_last(c: Shown) -> bool:
    return bool(c.axis % c.y_pred.rank != c.y_pred.rank - 1)


def _has_empty_row(c: Shown) -> bool:
    mask = c.mask or c.inputs.keras_mask
    return not array(mask).any(-1).all()


def _is_broadcast(mask: Tensor, inputs: Tensor) -> bool:
    return mask.size < np.prod(inputs.shape[:-1]).item()


def _even_count(c: Shown) -> bool:
    axes = range(c.x.rank) if c.axis is None else np.atleast_1d(c.axis)
    return bool(np.prod([c.x.shape[axis] for axis in axes]) % 2 == 0)


VALUE, STATIC = "wrong-value: (value|shape)", "static-shape: .*"
ACCEPTED, ROUNDTRIP = "accepted-invalid: .*", "roundtrip: value"
# A bug that raises is known by its `error_regex`, whatever kind the finding has.
RAISES = ""

# By id: a pattern for the finding's "kind: symptom", and the trigger.
SIGNS: dict[str, tuple[str, Callable[[Shown], object]]] = {
    "conv_kernel_larger_than_input": (
        ACCEPTED,
        lambda c: "window fits" in c.report.rule and (c.inputs.static or c.then),
    ),
    "conv_transpose_same_torch": (VALUE, lambda c: c.padding.lower() == "same"),
    "convlstm_strides_with_dilation": (RAISES, _strided_and_dilated),
    "conv_transpose_dilation_cpu": (RAISES, lambda c: _most(c.dilation_rate) > 1),
    "avgpool_same_uneven_padding": (
        VALUE,
        lambda c: c.padding.lower() == "same" and _most(c.strides) <= _most(c.pool_size),
    ),
    "global_avgpool_fully_masked": ("wrong-value: not finite", _has_empty_row),
    "batchnorm_broadcast_mask": (VALUE, lambda c: c.training and _is_broadcast(c.mask, c.inputs)),
    "unitnorm_axis_out_of_range": (RAISES, lambda c: c.report.rule == "axis: range"),
    "normalization_scalar_stats": (RAISES, lambda c: np.ndim(c.mean) * np.ndim(c.variance) == 0),
    "attention_value_mask_batch": (
        "backend-error: error",
        lambda c: c.is_masked and "broadcast" in c.report.actual,
    ),
    "attention_scores_symbolic": (STATIC, lambda c: c.return_attention_scores),
    "attention_seed_config": (ROUNDTRIP, lambda c: c.dropout and c.seed is not None),
    "gqa_scores_symbolic": (STATIC, lambda c: c.return_attention_scores),
    "mha_negative_attention_axes": (VALUE, lambda c: "axis_from" in c.report.oracle),
    "mha_zero_key_dim": (RAISES, lambda c: c.key_dim == 0),
    "softmax_mask_enlarges_output": (
        f"{ACCEPTED}|{STATIC}",
        lambda c: np.broadcast_shapes(c.mask.shape, c.inputs.shape) != c.inputs.shape,
    ),
    "stateful_rnn_other_batch": (
        f"{ACCEPTED}|{STATIC}",
        lambda c: c.stateful and c.then[0]["sequences"].shape[0] != c.sequences.shape[0],
    ),
    "timedistributed_mask_partial_batch": (RAISES, lambda c: c.is_masked),
    "concatenate_mask_symbolic": (RAISES, lambda c: c.is_masked),
    "einsumdense_extra_output_dim": (STATIC, lambda c: c.report.rule.startswith("output_shape")),
    "discretization_onehot_shape": (STATIC, lambda c: c.output_mode == "one_hot"),
    "resizing_uint8_dtype": ("static-dtype: .*", lambda c: "int" in c.dtype),
    "huber_delta_config": (ROUNDTRIP, lambda c: c.delta is not None),
    "cce_smoothing_axis": (VALUE, lambda c: c.label_smoothing and _not_last(c)),
    "sparse_cce_class_axis": (RAISES, _not_last),
    "r2_adjusted_multioutput": (VALUE, lambda c: c.num_regressors and c.y_pred.shape[-1] > 1),
    "fbeta_column_weights": (RAISES, lambda c: c.sample_weight.shape[1:] == (1,)),
    "binary_accuracy_bool": (RAISES, lambda c: c.y_pred.dtype == "bool"),
    "meaniou_label_out_of_range": (RAISES, lambda c: c.data("y_true").max() >= c.num_classes),
    "iou_class_axis": (RAISES, lambda c: c.axis is not None and c.report.validity == "valid"),
    "mean_metric_ignores_mask": (VALUE, lambda c: c.is_masked and not c.sample_weight),
    "sensitivity_metric_jit": (RAISES, lambda c: c.report.kind == "compiled"),
    "logsumexp_int_axis_symbolic": (
        RAISES,
        lambda c: type(c.axis) is int and c.report.validity == "valid",
    ),
    "cross_static_shape": (STATIC, lambda c: max(c.x1.rank, c.x2.rank) > 1 and c.axis is None),
    "slogdet_static_shape": (STATIC, lambda c: c.x.rank > 2),
    "istft_length_shape": (STATIC, lambda c: c.length is not None),
    "median_even_count": (VALUE, _even_count),
    "dot_rank3": (VALUE, lambda c: max(c.x1.rank, c.x2.rank) > 2),
    "cross_default_axis": (VALUE, lambda c: c.axis is None and 3 in c.x1.shape[:-1]),
    "flip_axis_tuple": (RAISES, lambda c: isinstance(c.axis, tuple)),
    "sort_axis_none": (RAISES, lambda c: c.arguments["axis"] is None),
    "correlate_second_longer": (RAISES, lambda c: c.x2.size > c.x1.size),
    "in_top_k_rank3": (RAISES, lambda c: c.predictions.rank > 2),
    "conv_strides_with_dilation": (RAISES, _strided_and_dilated),
    "depthwise_conv_strides_with_dilation": (VALUE, _strided_and_dilated),
    "scatter_update_mutates_input": ("wrong-value: input overwritten", lambda c: c.inputs),
    "pad_scalar_width": (VALUE, lambda c: type(c.pad_width) is int),
    "reshape_bare_int": (RAISES, lambda c: type(c.newshape) is int),
    "solve_vector_compiled": (RAISES, lambda c: c.report.kind == "compiled"),
    "tril_compiled": (RAISES, lambda c: c.report.kind == "compiled"),
    "normalize_zero_vector_gradient": (
        "wrong-gradient: not finite",
        lambda c: c.order in (None, 2) and not c.data("x").any(),
    ),
    "logaddexp_tie_gradient": (
        "wrong-gradient: value",
        lambda c: (c.data("x1") == c.data("x2")).any(),
    ),
    "discretization_unadapted_config": (RAISES, lambda c: c.num_bins),
}


@dataclass(frozen=True)
class Bug:
    id: str
    api: str
    backends: list[str]
    error_regex: str | None

    def _has_symptom(self, report: Report) -> bool:
        backends = [each for each in report.backends if each in self.backends]
        if backends and re.fullmatch(SIGNS[self.id][0], f"{report.kind}: {report.symptom}"):
            return True
        errors = [error for each in backends if (error := report.results[each].error)]
        lines = [" ".join(f"{error.type}: {error.message}".split()) for error in errors]
        return any(self.error_regex and re.search(self.error_regex, line) for line in lines)

    def is_shown_by(self, report: Report, catalog: Catalog) -> bool:
        shown = Shown(report, catalog)
        if catalog[self.api].name not in shown.called:
            return False
        try:
            return self._has_symptom(report) and bool(SIGNS[self.id][1](shown))
        except NONSENSE:  # The case lacks an argument that the trigger needs.
            return False


def known_bugs() -> list[Bug]:
    entries = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
    return [Bug(x["id"], x["api"], x["backends"], x["error_regex"]) for x in entries]
