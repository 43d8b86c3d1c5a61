"""A documented fact about one call's result, as two NumPy expressions that must be equal.

They need no Keras, so they are evaluated here, on the result at hand. The repro prints the same.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import OWN_STAGE, Failure, Leaf
from kerasfuzz.corpus.rendering import render_forward
from kerasfuzz.corpus.script import Code, Named, expression
from kerasfuzz.corpus.values import Arguments, find, map_each
from kerasfuzz.fuzz.oracles.comparison import coarsest_dtype, difference
from kerasfuzz.fuzz.oracles.trial import Trial


@dataclass(frozen=True)
class Claim:
    """In the expressions, `y` is the result and `{name}` an argument. Tensors are in float64."""

    expected: str
    actual: str = "y"
    # What `actual` is, to start a sentence.
    subject: str = "The result"
    headline: str = "differs from its documented formula"
    # How far apart the two may be, beyond rounding.
    slack: float = 0.0


def with_defaults(call: Call) -> Arguments:
    return {name: p.default for name, p in call.api.parameters.items()} | call.arguments


def _evaluated(code: str, variables: dict[str, Any]) -> list[Leaf]:
    """`code` is one of our own templates, filled with literals and the names of tensors."""
    with np.errstate(all="ignore"):
        data = np.asarray(eval(code, {"np": np, **variables}))
    return [Leaf(data.shape, data.dtype.name, data)]


def first_broken(
    trial: Trial, backend: str, claims: Iterable[Claim], on: Trial | None = None, part: str = ""
) -> Failure | None:
    """Judge the trial's one call, or its variant `on`. `part` is the path of `y` in the result."""
    on = on or trial
    result = next((x for x in on.plain(backend).values.get("y", []) if x.path == part), None)
    if result is None:
        return None
    writer = render_forward(on.program, on.catalog)
    arguments = with_defaults(Call.at(writer.program, writer.program.calls[0], on.catalog))
    data = {x.code: array(x).astype(float) for x in find(Named, arguments).values()}
    bare = map_each(Named, arguments, lambda _, x: Code(x.code))
    words = {name: _Word(value) for name, value in bare.items()}
    variables = data | {"y": result.numbers}
    for claim in claims:
        actual, expected = claim.actual.format(**words), claim.expected.format(**words)
        sides = _evaluated(actual, variables), _evaluated(expected, variables)
        if not (found := difference(*sides, coarsest_dtype(on.program), claim.slack)):
            continue
        used = compile(f"{actual}, {expected}", "<claim>", "eval").co_names
        for name, source in {"y": f"y{part}", **{n: n for n in data if n in used}}.items():
            writer.add(OWN_STAGE, f"{name} = keras.ops.convert_to_numpy({source}).astype(float)")
        writer.add(OWN_STAGE, f"actual = {actual}\nexpected = {expected}")
        script = writer.script(traceable=False)
        failure = trial.failure(
            "wrong-value",
            backend,
            found.symptom,
            actual=f"{claim.subject} {'is' if found.is_numeric else 'has'} {found.side(sides[0])}.",
            expected=f"{found.side(sides[1])}, as documented.",
            script=script if on.has_layers else script.without("symbolic"),
            assertion=f"np.testing.assert_allclose(actual, expected, atol={found.allowed:.2g})"
            if found.is_numeric
            else "assert np.shape(actual) == np.shape(expected), np.shape(actual)",
        )
        return replace(failure, call=on.call, headline=claim.headline if found.is_numeric else "")
    return None


@dataclass(frozen=True)
class _Word:
    """An argument in a template, which may take a part of it, as `{shape[0]}` does."""

    value: Any

    def __getitem__(self, key: int | str) -> "_Word":
        return _Word(self.value[key])

    def __format__(self, _: str) -> str:
        return expression(self.value)
