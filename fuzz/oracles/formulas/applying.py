"""Applies an API's formula to a program, where it models all that the program does."""

import re
import warnings
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

from kerasfuzz.corpus.api import Parameter
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import Array, array
from kerasfuzz.corpus.failure import OWN_STAGE, Leaf
from kerasfuzz.corpus.script import Code, Named, Statement, expression
from kerasfuzz.corpus.values import Arguments, Tensor, Value, find, map_each, tensors
from kerasfuzz.fuzz.oracles.comparison import coarsest_dtype
from kerasfuzz.fuzz.oracles.formulas import activations, losses, metrics, normalization, recurrent
from kerasfuzz.fuzz.oracles.formulas.folding import Folding, is_constant
from kerasfuzz.fuzz.oracles.formulas.formula import Formula
from kerasfuzz.fuzz.oracles.references import Reference
from kerasfuzz.fuzz.oracles.trial import Trial

FORMULAS = {
    name: formula
    for table in (activations, losses, metrics, normalization, recurrent)
    for name, formula in table.FORMULAS.items()
}

# These cannot change a result, since a formula reads the weights that the layer really has.
_WITHOUT_EFFECT = re.compile(
    r"name|seed|unroll|use_cudnn|unit_forget_bias|(?!moving)\w+_(initializer|regularizer|constraint)"
)
# Beyond this, float32 may overflow on the way, as it squares or sums.
_LARGEST = 1e15
# A formula runs in the engine's own process, and some hold 200 copies of a tensor.
_MOST_ELEMENTS = 20_000
# A failed `assert`, or what NumPy raises on a shape or a type that the formula is not meant for.
_NOT_MODELLED = (
    AssertionError,
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)
_TO_FLOAT64 = "to_float64 = lambda t: keras.ops.convert_to_numpy(t).astype(float)"


def _arguments(call: Call) -> Arguments:
    """Return all of them, with the defaults, and with a carried mask as one more."""
    given = {name: p.default for name, p in call.api.parameters.items()} | call.arguments
    masks = [(at, x.keras_mask) for at, x in tensors(call.args).items() if x.keras_mask]
    return given | {"keras_mask": masks[0][1] if masks else None}


def _is_modelled(call: Call, formula: Formula) -> bool:
    def is_idle(name: str, value: Value) -> bool:
        parameter = call.api.parameters.get(name, Parameter(name))
        # A layer that only inherits `training` does not read it.
        is_default = value == parameter.default or (name == "training" and parameter.inherited)
        is_wide = name == "dtype" and value in ("float32", "float64")
        return bool(is_default or is_wide or _WITHOUT_EFFECT.fullmatch(name))

    is_ordinary = all(
        x.dtype not in ("string", "complex64")
        and 0 < x.size <= _MOST_ELEMENTS
        and _is_moderate(array(x))
        for x in tensors(call).values()
    )
    return is_ordinary and all(
        n in formula.names or is_idle(n, x) for n, x in _arguments(call).items()
    )


def _is_moderate(data: Array) -> bool:
    return bool((np.abs(data.astype(float)) < _LARGEST).all())


def _bind(folding: Folding, arguments: Arguments) -> None:
    """Give the formula one call's arguments, and keep the lines that do so in a script."""
    for name, value in arguments.items():
        if isinstance(value, Tensor):
            folding.variables[name] = array(value).astype(float)
        elif tensors(value):
            folding.variables[name] = [array(x).astype(float) for x in value]
        else:
            value = tuple(value) if isinstance(value, list) else value
            if not is_constant(value):
                raise TypeError(f"{name} is an object or a function")
            folding.variables[name] = value
            continue
        converted = map_each(Named, [value], lambda _, x: Code(f"to_float64({x.code})"))
        folding.note(f"{name} = {expression(converted[0])}")


def _weights(trial: Trial) -> list[Array]:
    writer = trial.writer()
    writer.construct()
    writer.build()
    writer.add(OWN_STAGE, "weights = [w.value for w in layer.weights]")
    outcome = trial.run(writer.script("weights"), trial.sound[0])
    return [leaf.numbers for leaf in outcome.values["weights"]]


def _folded(trial: Trial, formula: Formula, calls: list[Call]) -> Folding:
    folding = Folding(formula.names)
    folding.note(_TO_FLOAT64)
    if "layer" in formula.names:
        folding.variables["layer"] = SimpleNamespace(get_weights=_weights(trial).copy)
    folding.run(formula.start)
    results = [f"expected_{n + 1}" for n in range(len(calls))]
    has_many_results = len(calls) > 1 and not formula.result
    for call, result in zip(calls, results, strict=True):
        _bind(folding, {n: x for n, x in _arguments(call).items() if n in formula.names})
        folding.run(formula.call + f"\n{result} = expected" * has_many_results)
    folding.run(f"expected = [{', '.join(results)}]" if has_many_results else formula.result)
    return folding


def _leaves(value: Any, path: str = "") -> Iterator[Leaf]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{path}[{index}]")
    else:
        yield Leaf(np.shape(value), "float64", np.asarray(value, float), path)


def _calls(trial: Trial, formula: Formula) -> list[Call]:
    """Return the program's calls with their tensors named, if they are all that it does."""
    if not (trial.program.is_one_api and trial.has_only_calls):
        return []
    program = trial.writer().program
    calls = [Call.at(program, step, trial.catalog) for step in program.calls]
    # The lines for one call must not overwrite a tensor before its turn.
    is_overwritten = any(
        x.code in formula.names and (index or x.code != at[1])
        for index, call in enumerate(calls)
        for at, x in find(Named, call).items()
    )
    return [] if is_overwritten else calls


def documented(trial: Trial) -> Reference | None:
    """Half precision is left to the oracle that compares it with float32."""
    formula = FORMULAS.get(trial.api.name)
    if not formula or trial.is_random or coarsest_dtype(trial.program) != "float32":
        return None
    calls = _calls(trial, formula)
    if not (calls and all(_is_modelled(call, formula) for call in calls)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            folding = _folded(trial, formula, calls)
    except _NOT_MODELLED:
        return None
    leaves = list(_leaves(folding.variables["expected"]))
    if not all(_is_moderate(leaf.numbers) for leaf in leaves):
        return None  # Such as 0 / 0, of which the documentation says nothing.
    code = "\n".join(["# The documented formula, in NumPy.", *folding.lines("expected")])
    return Reference(leaves, "the documented formula gives", (Statement(OWN_STAGE, code),))
