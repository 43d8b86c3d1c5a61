"""Writes a record's reference, and its invariant, as lines of a script."""

import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kerasfuzz.corpus.api import Parameter
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import INTEGERS, array
from kerasfuzz.corpus.failure import OWN_STAGE, Leaf
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer, arguments, render_forward
from kerasfuzz.corpus.script import Code, Named, Script, Statement, expression, one_or_list
from kerasfuzz.corpus.traits import FAR_FROM_ONE
from kerasfuzz.corpus.values import Arguments, Value, find, map_each, tensors
from kerasfuzz.fuzz.declaration.printing import source_of
from kerasfuzz.fuzz.declaration.record import Computation, Formula
from kerasfuzz.fuzz.oracles.comparison import difference, shapes
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain
from kerasfuzz.fuzz.oracles.trial import Trial

# NumPy has no bfloat16, and keeps integer types that Keras promotes, so other input may stand in.
_AS_GIVEN = {"bfloat16": "float32"}
_AS_INT32 = _AS_GIVEN | dict.fromkeys(("int8", "uint8", "int16"), "int32")
_AS_FLOAT32 = _AS_GIVEN | dict.fromkeys((*INTEGERS, "bool"), "float32")
# These cannot change a result, since a formula reads the weights that the layer really has.
_WITHOUT_EFFECT = re.compile(
    r"name|seed|unroll|use_cudnn|unit_forget_bias|ema_momentum|num_\w*heads|(key|value|head)_dim"
    r"|(?!moving)\w+_(initializer|regularizer|constraint)"
)
# Beyond this, float32 may overflow on the way, as it squares or sums.
_LARGEST = 1e15
# Some formulas hold 200 copies of a tensor.
_MOST_ELEMENTS = 20_000


@dataclass(frozen=True)
class Reference:
    """What a program should give, by evidence that outranks a vote between backends."""

    side: Side
    # Completes "as ...".
    evidence: str
    # Those that leave it in `expected` after a repro's own lines. Without any, it is written out.
    statements: tuple[Statement, ...]
    is_a_formula: bool = False
    headline: str = ""

    def answer(self, results: list[Leaves], look: Look) -> Leaves:
        """Return nothing where it does not speak of the same thing as these results."""
        if error := look.outcome(self.side).error:
            is_broken = self.is_a_formula and error.type != "AssertionError"
            look.skip(f"its reference {'raises' if is_broken else 'does not cover the call'}")
            return []
        leaves = look(self.side)
        if self.is_a_formula:
            return leaves if _is_moderate(leaves) and _has_their_axes(leaves, results) else []
        # SciPy has quirks of shape too. What Keras declares, and two backends give, stands.
        declared = shapes(look.trial.symbolic_outputs)
        if sum(shapes(each) == declared for each in results) > 1 and shapes(leaves) != declared:
            return []
        dtypes = [[leaf.dtype for leaf in each] for each in results]
        like = results[dtypes.index(max(dtypes, key=dtypes.count))]
        if len(leaves) != len(like) or not like:
            return leaves
        is_truncated = like[0].is_inexact and not leaves[0].is_inexact
        return [] if is_truncated else list(map(_overflowing_as, leaves, like))


def _is_moderate(leaves: Sequence[Leaf]) -> bool:
    """Of 0 / 0 and the like, the documentation says nothing."""
    return all((np.abs(leaf.numbers) < _LARGEST).all() for leaf in leaves)


def _has_their_axes(leaves: Leaves, results: list[Leaves]) -> bool:
    """Keras adds and drops axes of size 1 freely, and no formula says where."""

    def squeezed(each: Leaves) -> list[list[int | None]]:
        return [[size for size in shape if size != 1] for shape in shapes(each)]

    return all(shapes(x) == shapes(leaves) for x in results if squeezed(x) == squeezed(leaves))


def _overflowing_as(leaf: Leaf, like: Leaf) -> Leaf:
    """NumPy promotes further than Keras does, and so overflows later."""
    if leaf.data is None or like.data is None or leaf.is_inexact != like.is_inexact:
        return leaf
    with np.errstate(all="ignore"):
        cast = replace(leaf, data=leaf.data.astype(like.data.dtype))
    return cast if difference([cast], [replace(leaf, dtype=like.dtype)]) else leaf


def _given(function: Computation, available: Arguments, call: Call) -> Arguments:
    """Map parameters to arguments by name. A required one that the API lacks goes by its place."""
    given = {}
    for index, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        if name in available:
            given[name] = name
        elif parameter.default is parameter.empty and index < len(call.api.call):
            given[name] = call.api.call[index].name
    return given


def _applied(
    functions: Sequence[Computation], call: Call, first: str = "", more: Arguments | None = None
) -> str:
    """Return the expression that applies each function to the result of the one before."""
    available = _arguments(call) | (more or {})
    for function in functions:
        parameters, words = inspect.signature(function).parameters, [first] if first else []
        for name, source in _given(function, available, call).items():
            value = map_each(Named, [available[source]], lambda _, x: Code(x.code))[0]
            value = tuple(value) if isinstance(value, list) and not find(Code, value) else value
            place = list(parameters).index(name)
            if place >= len(words) and repr(value) != repr(parameters[name].default):
                is_plain = (
                    place == len(words) and isinstance(value, Code) and "=" not in str(words[-1:])
                )
                words.append(expression(value) if is_plain else f"{name}={expression(value)}")
        first = f"{function.__name__}({', '.join(words)})"
    return first


def _arguments(call: Call) -> Arguments:
    masks = (x.keras_mask for x in tensors(call.args).values() if x.keras_mask)
    return call.with_defaults | {"keras_mask": next(masks, None)}


def _calls(writer: Writer) -> list[Call]:
    return [Call.at(writer.program, step, writer.catalog) for step in writer.program.calls]


def _add_conversion(writer: Writer, *others: str, dtype: str = "") -> None:
    """Turn the calls' tensors, and the variables `others`, into NumPy arrays."""
    names = dict.fromkeys(x.code for x in find(Named, _calls(writer)).values())
    if all_of_them := ", ".join([*names, *others]):
        convert = "keras.ops.convert_to_numpy"
        convert = f"lambda t: {convert}(t).astype({dtype})" if dtype else convert
        nested = f"({all_of_them})" if "," in all_of_them else all_of_them
        writer.add(OWN_STAGE, f"{all_of_them} = keras.tree.map_structure({convert}, {nested})")


def _add_invariant(writer: Writer, invariant: Computation | None, result: str) -> None:
    if invariant:
        applied = _applied([invariant], _calls(writer)[0], result)
        writer.add(OWN_STAGE, f"{result} = {applied}  # Equal for all right answers.")


def comparable(trial: Trial) -> Side:
    """Return the plain side, with its invariant in the place of `y` if that is not unique."""
    if not (trial.is_one_call and (invariant := trial.target.record.invariant)):
        return plain(trial)

    def way(program: Program) -> Script:
        writer = render_forward(program, trial.catalog)
        _add_conversion(writer, "y")
        writer.statements.append(source_of([invariant]))
        _add_invariant(writer, invariant, "y")
        return writer.script("y", traceable=False).without("symbolic")

    return Side(way(trial.program), "y", way)


def _finished(writer: Writer, trial: Trial) -> tuple[Side, tuple[Statement, ...]]:
    """Return the side that leaves the answer in `expected`, and what a repro needs of it."""
    invariant = trial.target.record.invariant
    _add_invariant(writer, invariant, "expected")
    own = tuple(each for each in writer.statements if each.stage == OWN_STAGE)
    writer.statements[:0] = [source_of([invariant])] if invariant else []
    return Side(writer.script("expected", traceable=False), "expected"), own


def of_a_library(trial: Trial, name: str, casts: Mapping[str, str] = _AS_GIVEN) -> Reference:
    """Make the one call on the function `name`. `casts` maps dtypes to others."""

    def cast(_: object, x: Named) -> Code:
        return Code(f'{x.code}.astype("{casts[x.dtype]}")' if x.dtype in casts else x.code)

    writer, is_numpys = trial.writer(), name.startswith("np.")
    if not is_numpys:
        writer.add(OWN_STAGE, f"import {name.rpartition('.')[0]}")
    _add_conversion(writer)
    written = arguments(map_each(Named, writer.program.calls[0].args, cast), trial.api.call)
    writer.add(OWN_STAGE, f"expected = {name}({written})")
    side, own = _finished(writer, trial)
    return Reference(side, f"`{name}` gives", own if is_numpys else ())  # A repro needs only NumPy.


def _is_covered(call: Call, formula: Formula) -> bool:
    available = _arguments(call)
    named = {
        x for f in (*formula.each, *formula.total) for x in _given(f, available, call).values()
    }

    def is_idle(name: str, value: Value) -> bool:
        parameter = call.api.parameters.get(name, Parameter(name))
        # A layer that only inherits `training` does not read it.
        is_default = value == parameter.default or (name == "training" and parameter.inherited)
        is_wide = value in ("float32", "float64") or not call.api.takes_results
        return bool(is_default or (name == "dtype" and is_wide) or _WITHOUT_EFFECT.fullmatch(name))

    is_ordinary = all(
        x.dtype not in ("string", "complex64")
        and 0 < x.size <= _MOST_ELEMENTS
        and _is_moderate([Leaf(x.shape, x.dtype, array(x))])
        for x in tensors(call).values()
    )
    return is_ordinary and all(name in named or is_idle(name, x) for name, x in available.items())


def _of_a_formula(trial: Trial, formula: Formula) -> Reference:
    writer, functions = trial.writer(), (*formula.each, *formula.total)
    wanted = {name for each in functions for name in inspect.signature(each).parameters}
    more = {"memory": Code("memory")}
    if "weights" in wanted:
        writer.construct()
        writer.build()
        layer = writer.subject
        writer.add(OWN_STAGE, f"weights = [w.astype(float) for w in {layer}.get_weights()]")
        more["weights"] = Code("weights")
    _add_conversion(writer, dtype="float")
    writer.statements.append(with_asserts := source_of(functions))
    if "memory" in wanted:
        writer.add(OWN_STAGE, "memory = {}")
    calls = _calls(writer)
    results = [_applied(formula.each, call, more=more) for call in calls]
    total = _applied(formula.total, calls[0], f"[{', '.join(results)}]")
    writer.add(OWN_STAGE, f"expected = {total if formula.total else one_or_list(results)}")
    side, own = _finished(writer, trial)
    own = tuple(source_of(functions, False) if each is with_asserts else each for each in own)
    is_named = trial.api.takes_results or trial.api.family == "tree"  # That has no formula.
    headline = "" if is_named else "differs from its documented formula"
    return Reference(side, "the documented formula gives", own, True, headline)


def references(trial: Trial) -> Iterator[Reference]:
    """Yield the ways in which the record's reference may compute the program's result."""
    reference = trial.target.record.reference
    if isinstance(reference, str) and trial.is_one_call:
        is_inexact = any(leaf.is_inexact for leaf in trial.outputs[:1])
        dtypes = {x.dtype for x in trial.inputs}
        yield of_a_library(trial, reference)
        for casts in (_AS_INT32, _AS_FLOAT32) if is_inexact else (_AS_INT32,):
            if dtypes & casts.keys() - _AS_GIVEN.keys():
                yield of_a_library(trial, reference, casts)
    elif reference and not isinstance(reference, str) and trial.is_one_object:
        formula = reference if isinstance(reference, Formula) else Formula(reference)
        # Half precision is left to `half_precision`, unless the formula is short and the data tame.
        is_tame = not (trial.api.takes_results or trial.float_data_traits & FAR_FROM_ONE)
        is_precise = is_tame or trial.precision == "float32"
        is_decided = trial.is_one_call if trial.target.record.invariant else not trial.is_random
        if is_precise and is_decided and all(_is_covered(x, formula) for x in trial.calls):
            yield _of_a_formula(trial, formula)
