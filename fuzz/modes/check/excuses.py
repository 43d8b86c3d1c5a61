"""The failures that are not the fault of the user's code.

The oracles were written for Keras, whose documentation says what is promised. Of the user's code
only the example is known, so a failure counts only if no excuse holds.
"""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Failure, Leaf, Symptom
from kerasfuzz.corpus.traits import TIES
from kerasfuzz.corpus.values import is_mask, tensors, walk
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS, function_number
from kerasfuzz.fuzz.modes.check.properties import properties_of
from kerasfuzz.fuzz.modes.check.stand_ins import fails_with_a_built_in_too
from kerasfuzz.fuzz.oracles.comparison import difference
from kerasfuzz.fuzz.oracles.table import ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.example import ExampleTarget, with_batch_size
from kerasfuzz.triage.signatures import has_a_half_known_batch

_MISFIT = re.compile(r"slice|index|indices|out of (range|bounds)|branches", re.IGNORECASE)
_STOP_GRADIENT = function_number("keras/src/ops/core.py", "stop_gradient")


def _is_not_promised(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    oracle = ORACLES.get(failure.oracle)
    return not oracle or oracle.property not in properties_of(target.api)


def _may_be_invalid(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    return failure.label.validity != "valid" and not failure.is_death


def _is_refused_on_purpose(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """The code may `raise` on any variation but another batch size."""
    is_promised = failure.call == target.example or target.is_at_another_batch_size(failure.call)
    package = target.name.partition(".")[0]
    files = (error.frames[-1].file for error in failure.errors if error.deliberate)
    is_own = any(file.startswith((f"{package}/", f"{package}.py")) for file in files)
    return is_own and not is_promised and failure.kind in ("backend-error", "batch")


def _has_sizes_that_do_not_fit(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """A variation may read past a table, or give a `cond` two shapes. Not all backends notice."""

    def extents(call: Call) -> object:
        whole = {at: x for at, x in walk(call.arguments) if type(x) is int}
        return whole, [x.shape[1:] for x in tensors(call.args).values() if x.dtype != "bool"]

    if failure.is_death or extents(failure.call) == extents(target.example):
        return False
    is_clamped = {each.clamps_indices for each in trial.answering} == {True}
    errors = filter(None, (trial.plain(backend).error for backend in trial.backends))
    return any(is_clamped or _MISFIT.search(error.message) for error in errors)


def _has_a_guessed_shape(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """A mask or weights of the wrong shape can broadcast at one batch size, and at no other."""
    is_added = any(tensors(x) for n, x in failure.call.args.items() if n not in target.example.args)
    return failure.kind == "batch" and is_added


def _is_outside_the_domain(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """Data that gives NaN everywhere, as negative numbers do to a logarithm, was never meant."""

    def has_nan(backend: str) -> bool:
        floats = [leaf.numbers for leaf in trial.result(backend) if leaf.is_inexact]
        return any((data != data).any() for data in floats)

    is_about_values = not failure.errors and failure.oracle != "finite"
    has_other_data = bool(trial.float_data_traits)
    return is_about_values and has_other_data and all(map(has_nan, trial.answering))


def _may_have_any_slope(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """Finite differences cannot judge a straight-through estimator, or outputs that are masked."""
    if failure.kind != "wrong-gradient" or failure.symptom in (Symptom.ERROR, Symptom.NOT_FINITE):
        return False
    edges = trial.plain(failure.backends[0]).edges
    is_masked = any(map(is_mask, tensors(failure.call)))
    return is_masked or _STOP_GRADIENT in {edge >> ORDINAL_BITS for edge in edges}


def _may_have_any_order(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """An op such as `top_k` may settle ties in any way, and return its items in any order."""
    if failure.kind != "wrong-value" or failure.symptom in (
        Symptom.SHAPE,
        Symptom.STRUCTURE,
        Symptom.NOT_FINITE,
    ):
        return False
    sites = (x.api.sites["call"] for x in trial.registry.targets.values() if x.has_several_answers)
    entered = {edge >> ORDINAL_BITS for edge in trial.plain(failure.backends[0]).edges}
    if entered.isdisjoint(function_number(site.file, site.function) for site in sites):
        return False

    def items(backend: str) -> list[Leaf]:
        leaves = [leaf for leaf in trial.result(backend) if leaf.data is not None]
        return [
            replace(x, data=np.sort(x.numbers, axis=None).reshape(x.numbers.shape)) for x in leaves
        ]

    first, *others = map(items, trial.answering)
    return TIES in trial.float_data_traits or not any(difference(x, first) for x in others)


def _has_no_batch(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """An output that all samples share looks like a batch when there is only one."""
    if failure.kind != "batch":
        return False
    three = trial.variant(with_batch_size(target.example, 3).alone()).plain(failure.backends[0])
    is_shared = any(leaf.shape[:1] != (3,) for leaf in three.values.get("y", []))
    return not target.has_a_batch or (is_shared and failure.symptom is Symptom.SHAPE)


def _knows_half_its_batch(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """Keras traces a size of None with a number of its own, which a known size does not match."""
    return has_a_half_known_batch(failure)


def _keeps_it_in_a_file(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """What `save_assets` writes, such as a vocabulary, is not meant to be in the config."""
    return failure.oracle == "config" and target.api.has_assets


def _gives_python_lists(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """They stand for a ragged tensor, which has no shape to compare."""
    results = map(trial.result, trial.answering)
    is_of_lists = (all(not x.shape and x.path for x in leaves) for leaves in results)
    return failure.kind == "static-shape" and any(is_of_lists)


def _works_outside_models(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """A layer that takes its input raw prepares data. Nobody traces it, or trains through it.

    Its results are data, of any dtype. Without a `training` argument, it has no mode to heed.
    """
    broken, mode = ORACLES[failure.oracle].property, target.api.parameters.get("training")
    traces = broken in ("compiled", "training")
    is_traced = any(traces or error.stage == "symbolic" for error in failure.errors)
    has_no_mode = broken == "inference" and bool(mode and mode.inherited)
    is_aside = is_traced or has_no_mode or broken == "mixed precision"
    if target.api.kind != "layer" or not (is_aside or failure.kind == "wrong-gradient"):
        return False
    writer = trial.writer()
    writer.construct()
    writer.add("init", f"converts = {writer.subject}._convert_input_args")
    converts = trial.runner.run(writer.script("converts"), failure.backends[0]).values.get(
        "converts", []
    )
    return any(not leaf.data for leaf in converts)


EXCUSES: list[Callable[[Failure, Trial, ExampleTarget], bool]] = [
    _is_not_promised,
    _may_be_invalid,
    _is_refused_on_purpose,
    _has_sizes_that_do_not_fit,
    _has_a_guessed_shape,
    _is_outside_the_domain,
    _may_have_any_slope,
    _may_have_any_order,
    _has_no_batch,
    _knows_half_its_batch,
    _keeps_it_in_a_file,
    _gives_python_lists,
    _works_outside_models,
    fails_with_a_built_in_too,
]
