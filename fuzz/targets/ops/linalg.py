"""Linear algebra ops."""

from math import inf

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration import (
    Axis,
    Context,
    Data,
    Domain,
    Family,
    Func,
    Int,
    Many,
    Numbers,
    OneOf,
    Real,
    Structured,
    When,
)
from kerasfuzz.fuzz.declaration.ranges import FINITE, Values

ops = Family("keras.ops")

# Beyond this condition number, float32 rounding alone makes backends disagree.
MAX_CONDITION = 30


def _full_rank(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    u, s, vt = np.linalg.svd(rng.normal(size=shape), full_matrices=False)
    return np.asarray(u * rng.uniform(0.5, 2.5, s.shape)[..., None, :] @ vt)


def _positive_definite(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    root = _full_rank(rng, shape, c)
    return _symmetrized(root @ root.swapaxes(-1, -2))


def _symmetrized(x: Array) -> Array:
    return np.asarray((x + x.swapaxes(-1, -2)) / 2)


def _triangle(x: Array, c: Context) -> Array:
    return np.tril(x) if c.lower else np.triu(x)


def _is_full_rank(x: Array, c: Context) -> bool:
    s = np.linalg.svd(x, compute_uv=False)
    return bool((s[..., -1] > np.maximum(s[..., 0], 1) / MAX_CONDITION).all())


def _is_symmetric(x: Array, c: Context) -> bool:
    return np.array_equal(x, x.swapaxes(-1, -2))


FULL_RANK = Structured(_full_rank, _is_full_rank)
SYMMETRIC = Structured(lambda rng, shape, c: _symmetrized(rng.normal(size=shape)), _is_symmetric)
POSITIVE_DEFINITE = Structured(
    _positive_definite,
    lambda x, c: _is_symmetric(x, c) and _is_full_rank(x, c) and np.linalg.eigvalsh(x).min() > 0,
)
TRIANGULAR = Structured(
    lambda rng, shape, c: _triangle(_positive_definite(rng, shape, c), c),
    lambda x, c: np.array_equal(x, _triangle(x, c)) and _is_full_rank(x, c),
)


def _matrices(*patterns: str, values: Values = FINITE) -> Domain:
    """LAPACK has no half precision, so those dtypes are unknown."""
    return Data(*patterns, dtypes=["float32"], values=values, largest=4)


INVERTIBLE = _matrices("*B M M", values=FULL_RANK)

ops("det", x=_matrices("*B M M"))
ops("inv eig slogdet", x=INVERTIBLE)
ops("eigh", x=_matrices("*B M M", values=SYMMETRIC))
ops("cholesky cholesky_inverse logdet", x=_matrices("*B M M", values=POSITIVE_DEFINITE))
ops("svd", x=_matrices("*B M N"))
ops(
    "qr", x=_matrices("*B M N", values=FULL_RANK), mode=OneOf("reduced", "complete", wrong=["full"])
)
ops(
    "lu_factor",
    x=_matrices("*B M M", "*B M N", values=FULL_RANK),
    unsure={"not square": lambda c: c.x.shape[-1] != c.M},
)
ops("matrix_power", x=INVERTIBLE, n=Int(-3, 4, below="unknown", above="unknown"))
ops("matrix_rank", x=_matrices("*B M N"), tol=Real(0.01, 1.0))
ops("pinv", x=_matrices("*B M N", values=FULL_RANK), rcond=Real(1e-6, 0.6))
ops("lstsq", a=_matrices("M N", values=FULL_RANK), b=_matrices("M", "M K"), rcond=Real(1e-6, 0.6))

RIGHT_SIDE = {
    "b": _matrices("*B M K", "*B M", "M", "*E M K"),
    "unsure": {"batches differ": lambda c: c.B not in (c.b.shape[:-1], c.b.shape[:-2])},
}
ops("solve", a=INVERTIBLE, **RIGHT_SIDE)
ops("solve_triangular", a=_matrices("*B M M", values=TRIANGULAR), **RIGHT_SIDE)

VECTOR_ORDERS = OneOf(0, 1, -1, 2, -2, 3, 0.5, inf, -inf, wrong=["fro", "nuc"])
MATRIX_ORDERS = OneOf("fro", "nuc", 1, -1, 2, -2, inf, -inf, wrong=[0, 3, "max"])


def _norm_rank(c: Context) -> int:
    return int(c.x.rank if c.axis is None else np.size(c.axis))


ops(
    "norm",
    x=Data("*S", rank=(1, 5), dtypes=["float32"]),
    axis=Axis(many=True),
    ord=When(lambda c: VECTOR_ORDERS if _norm_rank(c) == 1 else MATRIX_ORDERS, chance=0.8),
    rules={"of vectors or matrices": lambda c: _norm_rank(c) <= 2},
    unsure={
        "flattened": lambda c: c.x.rank > 2 and c.axis is None and c.ord is None,
        "axis is no integer or pair": lambda c: (
            isinstance(c.axis, list) or np.shape(c.axis) == (1,)
        ),
    },
)

UNARY = Func("keras.ops.sin", "keras.ops.square", "keras.ops.sum", "keras.ops.sigmoid")
BINARY = Func("keras.ops.add", "keras.ops.multiply")
ops(
    "jvp",
    primals=Many(Data("*S"), (1, 2)),
    tangents=Many(Data("*S"), lambda c: len(c.primals)),
    fun=When(lambda c: UNARY if len(c.primals) == 1 else BINARY),
    has_aux=OneOf(False),
    rules={"a primal for each parameter": lambda c: len(c.primals) <= 2},
)


def product_of_qr(y: Numbers) -> Numbers:
    return y[0] @ y[1]


def product_of_svd(y: Numbers, compute_uv: bool) -> Numbers:
    if not compute_uv:
        return y
    u, s, vh = y
    return [s, u[..., : s.shape[-1]] * s[..., None, :] @ vh[..., : s.shape[-1], :]]


def product_of_eigh(y: Numbers) -> Numbers:
    values, vectors = y
    return [values, vectors * values[..., None, :] @ np.swapaxes(vectors, -1, -2)]


def residual_of_eig(y: Numbers, x: Numbers) -> Numbers:
    values, vectors = y
    return [np.sort(abs(values)), 1 + abs(x @ vectors - vectors * values[..., None, :])]


def determinant_of_lu(y: Numbers) -> Numbers:
    return abs(np.prod(np.diagonal(y[0], axis1=-2, axis2=-1), -1))


for name in ("cholesky", "det", "inv", "norm", "matrix_rank", "pinv", "qr", "svd", "eig", "eigh"):
    ops.note(name, reference=f"np.linalg.{name}")
ops.note("solve_triangular", reference="scipy.linalg.solve_triangular")
ops.note("qr", invariant=product_of_qr)
ops.note("svd", invariant=product_of_svd)
ops.note("eigh", invariant=product_of_eigh)
ops.note("eig", invariant=residual_of_eig)
ops.note("lu_factor", invariant=determinant_of_lu)
ops.note("cholesky", takes_symmetric_matrices=True)
