"""Compares two results, and writes the assertion that makes the same comparison in a repro."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import final

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.failure import Leaf, Symptom
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import array_literal
from kerasfuzz.corpus.values import Tensor, walk

# Relative to the largest expected value. Each is far above the dtype's own rounding, since real
# bugs are seldom subtle; what is left over is measured for the program: see `rounding`.
TOLERANCE = {"float32": 1e-3, "float16": 4e-2, "bfloat16": 2e-1}
# The scale of results that should be zero. Default data and weights are of order 1.
_SMALLEST_SCALE = 1e-2
# Of a larger result, a repro spells out only the element that differs most.
_MAX_WRITTEN = 64
# And of one larger than this, a report's words give only that element.
_MAX_SHOWN = 12


@final
@dataclass(frozen=True)
class Difference:
    symptom: Symptom
    actual: Sequence[Leaf]
    expected: Sequence[Leaf]
    index: int = 0
    allowed: float = 0.0
    # Whether a repro has the expected result as NumPy arrays already.
    is_numpy: bool = False

    @property
    def leaves(self) -> tuple[Leaf, Leaf] | None:
        is_paired = self.symptom is not Symptom.STRUCTURE
        return (self.actual[self.index], self.expected[self.index]) if is_paired else None

    def side(self, leaves: Sequence[Leaf]) -> str:
        if self.symptom is Symptom.STRUCTURE:
            return f"{len(leaves)} outputs" if len(leaves) != 1 else "1 output"
        leaf = leaves[self.index]
        words = {Symptom.SHAPE: f"shape {leaf.shape}", Symptom.DTYPE: f"dtype {leaf.dtype}"}
        text = words.get(self.symptom) or self._where_it_differs(leaf) or summary([leaf])
        return text + (f" in output {leaf.path}" if leaf.path else "")

    def _where_it_differs(self, leaf: Leaf) -> str:
        """The start of a long result, which is all that its summary shows, may be right."""
        got, want = self.actual[self.index], self.expected[self.index]
        are_numbers = all(x.data is not None and x.dtype != "string" for x in (got, want, leaf))
        if not are_numbers or leaf.shape != got.shape or leaf.numbers.size <= _MAX_SHOWN:
            return ""
        worst = gaps(got, want).argmax()
        at = list(map(int, np.unravel_index(worst, leaf.numbers.shape)))
        return f"{_rounded(leaf).flat[worst]} at {at} of shape {leaf.shape}"

    def assertion(self, actual: str, expected: str = "") -> str:
        """Compare the variable `actual` with the variable `expected`, or with literal values."""
        if self.symptom is Symptom.STRUCTURE:
            wanted = f"len(keras.tree.flatten({expected}))" if expected else len(self.expected)
            return f"assert len(keras.tree.flatten({actual})) == {wanted}"
        got, want = self.actual[self.index], self.expected[self.index]
        # Another backend may nest its result otherwise, and a history has layers' automatic names.
        is_flat = got.path != want.path or (expected and "_" in got.path)
        part = f"keras.tree.flatten({{}})[{self.index}]" if is_flat else "{}" + got.path
        actual, expected = (each and part.replace("{}", each, 1) for each in (actual, expected))
        if self.symptom is Symptom.SHAPE:
            shape = f"tuple(np.shape({expected}))" if expected else want.shape
            return f"assert tuple(np.shape({actual})) == {shape}, np.shape({actual})"
        if self.symptom is Symptom.DTYPE:
            dtype = f"{actual}.dtype"
            return f'assert keras.backend.standardize_dtype({dtype}) == "{want.dtype}", {dtype}'
        actual, data = _to_numpy(actual, got), _rounded(want)
        if expected and not self.is_numpy:
            expected = _to_numpy(expected, want)
        elif expected and want.dtype not in ("python", dtype := np.asarray(want.data).dtype.name):
            expected += f'.astype("{dtype}")'
        elif not expected and data.size > _MAX_WRITTEN and want.dtype != "string":
            worst = gaps(got, want).argmax()
            actual, data = f"{actual}.flat[{worst}]", np.asarray(data.flat[worst])
        both = f"{actual}, {expected or array_literal(data)}"
        if not self.allowed:
            return f"np.testing.assert_array_equal({both})"
        return f"np.testing.assert_allclose({both}, atol={self.allowed:.2g})"


def _to_numpy(code: str, leaf: Leaf) -> str:
    cast = '.astype("float32")' if leaf.dtype == "bfloat16" else ""
    return code if leaf.dtype == "string" else f"keras.ops.convert_to_numpy({code}){cast}"


def gaps(one: Leaf, other: Leaf) -> Array:
    """Return how far apart each pair of elements is. NaN in only one makes that infinite."""
    x, y = one.numbers, other.numbers
    with np.errstate(all="ignore"):
        gap = np.where((x == y) | (np.isnan(x) & np.isnan(y)), 0, np.abs(x - y))
    return np.asarray(np.nan_to_num(gap, nan=np.inf, posinf=np.inf))


def _rounded(leaf: Leaf) -> Array:
    assert leaf.data is not None
    if not leaf.is_inexact or leaf.data.dtype.kind == "c":
        return leaf.data
    return np.array([float(f"{x:.6g}") for x in leaf.numbers.flat]).reshape(leaf.data.shape)


def summary(leaves: Sequence[Leaf]) -> str:
    def one(leaf: Leaf) -> str:
        if leaf.data is None:
            return f"{leaf.dtype} {leaf.shape}"
        data = _rounded(leaf)
        return (
            str(data.tolist())
            if data.size <= _MAX_SHOWN
            else f"{data.ravel()[:8].tolist()}... of shape {leaf.shape}"
        )

    return "; ".join(map(one, leaves[:4]))


def coarsest_dtype(program: Program) -> str:
    """Return the least precise float type that the program mentions anywhere."""
    words = {
        x.dtype if isinstance(x, Tensor) else x
        for _, x in walk(program)
        if isinstance(x, Tensor | str)
    }
    return next((d for d in ("bfloat16", "float16") if any(d in word for word in words)), "float32")


def shapes(leaves: Sequence[Leaf]) -> list[tuple[int | None, ...]]:
    return [leaf.shape for leaf in leaves]


def scale(data: Array) -> float:
    return float(np.abs(data[np.isfinite(data)]).max(initial=0.0))


def difference(
    actual: Sequence[Leaf],
    expected: Sequence[Leaf],
    dtype: str = "float32",
    slack: float = 0.0,
    *,
    dtypes: bool = False,
    values: bool = True,
) -> Difference | None:
    """Return the first difference beyond the tolerance of `dtype`, plus `slack`."""
    if len(actual) != len(expected):
        return Difference(Symptom.STRUCTURE, actual, expected)
    for index, (got, want) in enumerate(zip(actual, expected, strict=True)):
        if got.shape != want.shape:
            return Difference(Symptom.SHAPE, actual, expected, index)
        if values and (found := _compare_values(got, want, dtype, slack)):
            return Difference(found[0], actual, expected, index, found[1])
        if dtypes and not got.has_dtype_of(want):
            return Difference(Symptom.DTYPE, actual, expected, index)
    return None


def _compare_values(
    got: Leaf, want: Leaf, dtype: str, slack: float
) -> tuple[Symptom, float] | None:
    if got.data is None or want.data is None or slack == np.inf:
        return None
    if "string" in (got.dtype, want.dtype):
        return None if np.array_equal(got.data, want.data) else (Symptom.VALUE, 0.0)
    a, b = got.numbers, want.numbers
    allowed = slack
    if got.is_inexact or want.is_inexact:
        tolerance = max(TOLERANCE.get(each, 0.0) for each in (dtype, got.dtype, want.dtype))
        allowed += tolerance * max(scale(b), _SMALLEST_SCALE)
    if not (apart := gaps(got, want) > allowed).any():
        return None
    is_finite = (np.isfinite(a) & np.isfinite(b))[apart].any()
    return Symptom.VALUE if is_finite else Symptom.NOT_FINITE, allowed
