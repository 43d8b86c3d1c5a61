"""What a result may be compared with: a NumPy or SciPy namesake, or an invariant if not unique."""

from dataclasses import replace

import numpy as np

from corpus.api import Api
from corpus.data import array
from corpus.script import Script, Statement, Writer, array_literal, expression, named, render
from corpus.values import Address, Case, Tensor, map_tensors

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


def comparable(case: Case, api: Api) -> Script:
    """Return the case's script, with `y` replaced by its invariant if the result is not unique."""
    script = render(case, api)
    if api.kind == "function":
        script = script.without("symbolic")
    if not (template := invariant(api)):
        return script
    arguments = {name: p.default for name, p in api.parameters.items()} | case.call
    code = template.format(**{name: expression(value) for name, value in arguments.items()})
    variables = "x, y" if "x" in case.call else "y"
    numeric = f"{variables} = keras.tree.map_structure(keras.ops.convert_to_numpy, ({variables}))"
    steps = (
        *script.statements,
        Statement("compare", f"{numeric}\ny = {code}  # Equal for all right answers."),
    )
    return Script(steps, ("y",), traceable=False)


def namesake(api: Api) -> str | None:
    if api.family != "ops" or invariant(api):
        return None
    mirrors_numpy = api.sites["call"].file.endswith("ops/numpy.py") and hasattr(np, api.short_name)
    return f"np.{api.short_name}" if mirrors_numpy else _NAMESAKES.get(api.short_name)


def reference_script(case: Case, api: Api) -> Script | None:
    """Return the same call made on the namesake, with NumPy arrays."""
    name = namesake(api)
    if not name or case.then:
        return None

    def in_numpy(address: Address, x: Tensor) -> Tensor:
        dtype = "float32" if x.dtype == "bfloat16" else x.dtype  # NumPy has no bfloat16.
        return named(x, array_literal(array(x, address), dtype))

    plain = map_tensors(case, in_numpy)
    writer = Writer(replace(case, call={}), api)
    if name.startswith("scipy"):
        writer.add("setup", f"import {name.rpartition('.')[0]}")
    writer.add("call", f"y = {writer.call(plain.call, name)}")
    return writer.script("y", traceable=False)
