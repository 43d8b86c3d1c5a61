"""What a result may be compared with: a NumPy or SciPy namesake, or an invariant if not unique."""

import numpy as np

from corpus.api import Api, Catalog
from corpus.calls import Call
from corpus.data import array
from corpus.program import Program
from corpus.rendering import arguments, render_forward
from corpus.script import Code, Script, Statement, array_literal, expression
from corpus.values import Address, Tensor, map_tensors

_NAMESAKES = {
    **{n: f"scipy.special.{n}" for n in ("erf", "erfc", "erfinv", "logsumexp", "gammainc")},
    **{n: f"np.linalg.{n}" for n in ("cholesky", "det", "inv", "norm", "matrix_rank", "pinv")},
    "sigmoid": "scipy.special.expit",
    "solve_triangular": "scipy.linalg.solve_triangular",
}

_GATHERED = "np.take_along_axis(x if {axis} is not None else x.ravel(), y, {axis} or 0)"
_TRANSPOSED = "np.swapaxes({}, -1, -2)"

# Expressions in the result `y`, the input `x` and other arguments, equal for every right answer.
INVARIANTS = {
    "argsort": _GATHERED,
    "argpartition": f"np.take({_GATHERED}, {{kth}}, {{axis}} or 0)",
    "top_k": "[y[0] if {sorted} else np.sort(y[0]), np.sort(np.take_along_axis(x, y[1], -1))]",
    "qr": "y[0] @ y[1]",
    "svd": "[y[1], y[0][..., :min(x.shape[-2:])] * y[1][..., None, :]"
    " @ y[2][..., :min(x.shape[-2:]), :]] if {compute_uv} else y",
    "eigh": f"[y[0], y[1] * y[0][..., None, :] @ {_TRANSPOSED.format('y[1]')}]",
    "eig": "[np.sort(abs(y[0])), 1 + abs(x @ y[1] - y[1] * y[0][..., None, :])]",
    "lu_factor": "abs(np.prod(np.diagonal(y[0], axis1=-2, axis2=-1), -1))",
    "empty": "y.shape",
    "empty_like": "y.shape",
}


def invariant(api: Api) -> str | None:
    return INVARIANTS.get(api.short_name) if api.family == "ops" else None


def comparable(program: Program, catalog: Catalog) -> Script:
    """Return the program's script, with `y` replaced by its invariant if it is not unique."""
    writer = render_forward(program, catalog)
    script = writer.script("symbolic", "y")
    if not writer.trainable_weights:
        script = script.without("symbolic")
    step = writer.program.calls[0]
    if not program.is_one_api or not (template := invariant(api := writer.api(step))):
        return script
    given = {name: p.default for name, p in api.parameters.items()} | step.args
    code = template.format(**{name: expression(value) for name, value in given.items()})
    variables = "x, y" if "x" in step.args else "y"
    numeric = f"{variables} = keras.tree.map_structure(keras.ops.convert_to_numpy, ({variables}))"
    last = Statement("compare", f"{numeric}\ny = {code}  # Equal for all right answers.")
    return Script((*script.statements, last), ("y",), traceable=False)


def namesake(api: Api) -> str | None:
    if api.family != "ops" or invariant(api):
        return None
    mirrors_numpy = api.sites["call"].file.endswith("ops/numpy.py") and hasattr(np, api.short_name)
    return f"np.{api.short_name}" if mirrors_numpy else _NAMESAKES.get(api.short_name)


def reference_script(call: Call) -> Script | None:
    """Return the same call made on the namesake, with NumPy arrays."""
    if not (name := namesake(call.api)):
        return None

    def in_numpy(_: Address, x: Tensor) -> Code:
        dtype = "float32" if x.dtype == "bfloat16" else x.dtype  # NumPy has no bfloat16.
        return Code(array_literal(array(x), dtype))

    imports = f"import {name.rpartition('.')[0]}" if name.startswith("scipy") else ""
    code = f"y = {name}({arguments(map_tensors(call.args, in_numpy), call.api.call)})"
    return Script((Statement("setup", imports), Statement("call", code)), ("y",), traceable=False)
