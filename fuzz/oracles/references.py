"""What a result may be compared with: a NumPy or SciPy namesake, or an invariant if not unique."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from kerasfuzz.corpus.api import Api, Catalog
from kerasfuzz.corpus.failure import OWN_STAGE, Leaf
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer, arguments, render_forward
from kerasfuzz.corpus.script import Code, Named, Script, Statement, expression
from kerasfuzz.corpus.values import Address, find, map_each

_LINALG = ("cholesky", "det", "inv", "norm", "matrix_rank", "pinv", "qr", "svd", "eig", "eigh")
_NAMESAKES = {
    **{n: f"scipy.special.{n}" for n in ("erf", "erfc", "erfinv", "logsumexp", "gammainc")},
    **{n: f"np.linalg.{n}" for n in _LINALG},
    "sigmoid": "scipy.special.expit",
    "solve_triangular": "scipy.linalg.solve_triangular",
}

# Expressions in the result `y` and the call's arguments, equal for every right answer.
_INVARIANTS = {
    "argsort": "np.take_along_axis({x}, {y}, {axis})",
    "argpartition": "np.take(np.take_along_axis({x}, {y}, {axis}), {kth}, {axis})",
    "top_k": "[{y}[0], np.sort(np.take_along_axis({x}, {y}[1], -1))]",
    "qr": "{y}[0] @ {y}[1]",
    "svd": "[{y}[1], {y}[0][..., :min({x}.shape[-2:])] * {y}[1][..., None, :]"
    " @ {y}[2][..., :min({x}.shape[-2:]), :]]",
    "eigh": "[{y}[0], {y}[1] * {y}[0][..., None, :] @ np.swapaxes({y}[1], -1, -2)]",
    "eig": "[np.sort(abs({y}[0])), 1 + abs({x} @ {y}[1] - {y}[1] * {y}[0][..., None, :])]",
    "lu_factor": "abs(np.prod(np.diagonal({y}[0], axis1=-2, axis2=-1), -1))",
    "empty": "{y}.shape",
    "empty_like": "{y}.shape",
}


@dataclass(frozen=True)
class Reference:
    """What a program should give, by evidence that outranks a vote between backends."""

    leaves: list[Leaf]
    # Completes "as ...".
    evidence: str
    # Those that compute it, as `expected`, after the program's own script. Without any, a repro
    # has the values written out.
    statements: tuple[Statement, ...] = ()


def invariant(api: Api) -> bool:
    return api.family == "ops" and api.short_name in _INVARIANTS


def _add_invariant(writer: Writer, result: str) -> None:
    step = writer.program.calls[0]
    api = writer.api(step)
    given = {name: p.default for name, p in api.parameters.items()} | step.args
    if not given.get("compute_uv", True):
        return
    words = {name: expression(value) for name, value in given.items()}
    if given.get("axis", 0) is None:
        words |= {"x": f"{words['x']}.ravel()", "axis": "0"}
    code = _INVARIANTS[api.short_name].format(y=result, **words)
    if not given.get("sorted", True):
        code = code.replace(f"{result}[0]", f"np.sort({result}[0])")
    writer.add(OWN_STAGE, f"{result} = {code}  # Equal for all right answers.")


def _add_conversion(writer: Writer, *others: str) -> None:
    """Turn the call's tensors, and the variables `others`, into NumPy arrays."""
    inputs = dict.fromkeys(x.code for x in find(Named, writer.program.calls[0]).values())
    if names := ", ".join([*inputs, *others]):
        nested = f"({names})" if "," in names else names
        convert = f"keras.tree.map_structure(keras.ops.convert_to_numpy, {nested})"
        writer.add(OWN_STAGE, f"{names} = {convert}")


def comparable(program: Program, catalog: Catalog) -> Script:
    """Return the program's script, with `y` replaced by its invariant if it is not unique."""
    writer = render_forward(program, catalog)
    is_open = len(program.calls) == 1 and invariant(catalog[program.target])
    if is_open:
        _add_conversion(writer, "y")
        _add_invariant(writer, "y")
    script = writer.script("symbolic", "y", traceable=not is_open)
    return script if writer.trainable_weights else script.without("symbolic")


def namesake(api: Api) -> str | None:
    if api.family != "ops":
        return None
    mirrors_numpy = api.sites["call"].file.endswith("ops/numpy.py") and hasattr(np, api.short_name)
    return f"np.{api.short_name}" if mirrors_numpy else _NAMESAKES.get(api.short_name)


def reference_script(writer: Writer, name: str, casts: Mapping[str, str]) -> Script:
    """Make the one call on the function `name`, into `expected`. `casts` maps dtypes to others."""

    def cast(_: Address, x: Named) -> Code:
        return Code(f'{x.code}.astype("{casts[x.dtype]}")' if x.dtype in casts else x.code)

    step = writer.program.calls[0]
    if name.startswith("scipy"):
        writer.add(OWN_STAGE, f"import {name.rpartition('.')[0]}")
    _add_conversion(writer)
    written = arguments(map_each(Named, step.args, cast), writer.api(step).call)
    writer.add(OWN_STAGE, f"expected = {name}({written})")
    if invariant(writer.api(step)):
        _add_invariant(writer, "expected")
    return writer.script("expected", traceable=False)
