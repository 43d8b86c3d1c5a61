"""Decides whether a failure is the fault of the user's code, and which property it breaks.

The oracles were written for Keras, whose documentation says what is promised. Of the user's code
only the example is known, so a failure counts only if no excuse in `_EXCUSES` holds.
"""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from corpus.calls import Call
from corpus.failure import Failure, Leaf
from corpus.values import tensors
from fuzz.executor.protocol import ORDINAL_BITS, function_number
from fuzz.oracles.comparison import difference
from fuzz.oracles.references import invariant
from fuzz.oracles.table import ORACLES
from fuzz.oracles.trial import Trial
from fuzz.targets.example import ExampleTarget

# Equivalent calls rest on what Keras means by `axis` or `data_format`; the user may mean more.
PROPERTIES = list(dict.fromkeys(oracle.property for oracle in ORACLES.values()))
PROPERTIES.remove("equivalent calls")
_PAST_THE_END = re.compile(r"slice|index|indices|out of (range|bounds)", re.IGNORECASE)
_STOP_GRADIENT = function_number("keras/src/ops/core.py", "stop_gradient")


def _is_not_promised(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    return ORACLES[failure.oracle].property not in PROPERTIES


def _may_be_invalid(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    return failure.label.validity != "valid" and failure.kind not in ("crash", "hang")


def _is_refused_on_purpose(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """The code may `raise` on any variation but another batch size."""
    is_promised = failure.call == target.example or target.is_at_another_batch_size(failure.call)
    package = target.name.partition(".")[0]
    files = (error.frames[-1].file for error in failure.errors if error.deliberate)
    is_own = any(file.startswith((f"{package}/", f"{package}.py")) for file in files)
    return is_own and not is_promised and failure.kind in ("backend-error", "batch")


def _reads_past_the_end(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """A variation may ask for more rows than a table has. Not every backend notices."""

    def extents(call: Call) -> object:
        whole = {name: x for name, x in call.arguments.items() if type(x) is int}
        return whole, [x.shape[1:] for x in tensors(call.args).values() if x.dtype != "bool"]

    if failure.kind != "backend-error" or extents(failure.call) == extents(target.example):
        return False
    is_only_jax = {each.partition(":")[0] for each in trial.answering} == {"jax"}
    return is_only_jax or any(_PAST_THE_END.search(error.message) for error in failure.errors)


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
    if failure.kind != "wrong-gradient" or failure.symptom in ("error", "not finite"):
        return False
    edges = trial.plain(failure.backends[0]).edges
    is_masked = any("mask" in str(address[-1]) for address in tensors(failure.call))
    return is_masked or _STOP_GRADIENT in {edge >> ORDINAL_BITS for edge in edges}


def _may_have_any_order(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """An op such as `top_k` may settle ties in any way, and return its items in any order."""
    if failure.kind != "wrong-value" or failure.symptom in ("shape", "structure", "not finite"):
        return False
    sites = (api.sites["call"] for api in trial.catalog.apis.values() if invariant(api))
    entered = {edge >> ORDINAL_BITS for edge in trial.plain(failure.backends[0]).edges}
    if entered.isdisjoint(function_number(site.file, site.function) for site in sites):
        return False

    def items(backend: str) -> list[Leaf]:
        leaves = [leaf for leaf in trial.result(backend) if leaf.data is not None]
        return [
            replace(x, data=np.sort(x.numbers, axis=None).reshape(x.numbers.shape)) for x in leaves
        ]

    first, *others = map(items, trial.answering)
    return "ties" in trial.float_data_traits or not any(difference(x, first) for x in others)


def _has_no_batch(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    return failure.kind == "batch" and not target.has_a_batch


def _keeps_it_in_a_file(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """What `save_assets` writes, such as a vocabulary, is not meant to be in the config."""
    return failure.oracle == "config" and target.api.has_assets


def _gives_python_lists(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """They stand for a ragged tensor, which has no shape to compare."""
    results = map(trial.result, trial.answering)
    is_of_lists = (all(not x.shape and x.path for x in leaves) for leaves in results)
    return failure.kind == "static-shape" and any(is_of_lists)


def _works_outside_models(failure: Failure, trial: Trial, target: ExampleTarget) -> bool:
    """A layer that takes its input raw prepares data. Nobody traces it, or trains through it."""
    traces = ORACLES[failure.oracle].property in ("compiled", "training")
    is_traced = any(traces or error.stage == "symbolic" for error in failure.errors)
    if target.api.kind != "layer" or not (is_traced or failure.kind == "wrong-gradient"):
        return False
    writer = trial.writer()
    writer.construct()
    writer.add(
        "init", f"converts = {writer.variable(trial.program.calls[0].receiver)}._convert_input_args"
    )
    converts = trial.run(writer.script("converts"), failure.backends[0]).values.get("converts", [])
    return any(not leaf.data for leaf in converts)


_EXCUSES: list[Callable[[Failure, Trial, ExampleTarget], bool]] = [
    _is_not_promised,
    _may_be_invalid,
    _is_refused_on_purpose,
    _reads_past_the_end,
    _has_a_guessed_shape,
    _is_outside_the_domain,
    _may_have_any_slope,
    _may_have_any_order,
    _has_no_batch,
    _keeps_it_in_a_file,
    _gives_python_lists,
    _works_outside_models,
]


def broken_property(failure: Failure, trial: Trial, target: ExampleTarget) -> str | None:
    """Return None if the failure is excused. `trial` is of the failure's program."""
    if any(excuse(failure, trial, target) for excuse in _EXCUSES):
        return None
    if failure.kind != "backend-error":
        return ORACLES[failure.oracle].property
    backend, error = failure.backends[0], failure.errors[0]
    if target.is_at_another_batch_size(failure.call):
        example = trial.variant(target.example.alone())
        return None if example.plain(backend).error else "short batch"
    eager = trial.script.without("symbolic", "weights")
    if error.stage != "symbolic" or trial.run(eager, backend).error:
        return "runs"
    # Only the symbolic call fails: either the code's own shape inference, or a trace of `call`.
    own = [target.api.sites.get(name) for name in ("compute_output_shape", "compute_output_spec")]
    inferring = {site.function for site in own if site and not site.function.startswith("Layer.")}
    return "shapes" if any(frame.function in inferring for frame in error.frames) else "compiled"
