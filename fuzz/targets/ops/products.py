"""NumPy-like products of tensors."""

import random
import re

import numpy as np

from kerasfuzz.corpus.values import Shape, Value
from kerasfuzz.fuzz.declaration import (
    Axis,
    Context,
    Custom,
    Domain,
    Family,
    Many,
    OneOf,
    T,
    When,
)
from kerasfuzz.fuzz.declaration.ranges import FINITE
from kerasfuzz.fuzz.declaration.shapes import broadcast_variant
from kerasfuzz.fuzz.targets.ops.operands import (
    BOOLEANS,
    REAL,
    Fitting,
    Lenient,
    Operand,
    accepts,
    at_least,
    seldom,
    some_axes,
)

ops = Family("keras.ops")


def Factor(*patterns: str, **options: Value) -> T:
    """Finite, since a kernel that skips zeros does not pass on NaN and infinity."""
    return Operand(*patterns, values=FINITE, largest=4, **options)


def _stack_of_matrices(rng: random.Random, c: Context) -> Shape:
    if rng.random() < 0.2:
        return (c.x1.shape[-1],)
    batch = broadcast_variant(c.x1.shape[:-2], rng, may_grow=True)
    return (*batch, c.x1.shape[-1], rng.randint(1, 4))


ops(
    "matmul",
    x1=Factor(rank=at_least(1)),
    x2=Fitting(_stack_of_matrices, lambda shape, c: accepts(np.matmul, c.x1, np.ones(shape, bool))),
)

# Scalars are left unknown: torch is documented to refuse them.
LEFT = Lenient(Factor("*S T"), lambda x1, c: True)
ops(
    "dot",
    x1=LEFT,
    x2=Lenient(Factor("*_ T T1", "T"), lambda x2, c: accepts(np.dot, c.x1, x2)),
)
ops("inner", x1=LEFT, x2=Lenient(Factor("*_ T"), lambda x2, c: accepts(np.inner, c.x1, x2)))
ops("kron outer", x1=Operand("*S", largest=3), x2=Operand("*_", largest=3))
ops(
    "vdot",
    x1=seldom(Factor(dtypes=("complex64", *REAL)), Factor()),
    x2=Fitting(
        lambda rng, c: rng.choice([c.x1.shape, c.x1.shape[::-1], (c.x1.size,)]),
        lambda shape, c: np.prod(shape) == c.x1.size,
    ),
)
ops(
    "correlate",
    x1=Lenient(Factor("T"), lambda x1, c: x1.rank == 0),
    x2=Lenient(Factor("_"), lambda x2, c: x2.rank == 0),
    mode=OneOf("valid", "same", "full", wrong=["circular"]).given(0.8),
)


def _summed_axes(rng: random.Random, c: Context) -> Value:
    count = rng.randint(0, min(c.x1.rank, 3))
    if not count or rng.random() < 0.4:
        return count
    # All from one end, so that they are distinct whatever the rank of x2.
    others = rng.sample(rng.choice((range(count + 1), range(-count - 1, 0))), count)
    form = rng.choice((list, tuple))
    return form([form(some_axes(count, c.x1.rank, rng)), form(others)])


def _axis_pairs(c: Context) -> list[tuple[int, int]]:
    axes = (range(-c.axes, 0), range(c.axes)) if isinstance(c.axes, int) else c.axes
    return list(zip(*axes, strict=True))


def _are_summed_axes(axes: Value, c: Context) -> bool | None:
    if type(axes) is int:
        return None if axes < 0 else axes <= c.x1.rank
    match axes:
        case [[*first], [*second]] if all(type(axis) is int for axis in first + second):
            return len(first) == len(second) and accepts(np.sum, c.x1, tuple(first))
    return None


def _contractible(rng: random.Random, c: Context) -> list[int]:
    pairs = _axis_pairs(c)
    rank = max((axis + 1 if axis >= 0 else -axis for _, axis in pairs), default=0)
    sizes = [rng.randint(1, 3) for _ in range(rank + rng.randint(0, 2))]
    for first, second in pairs:
        sizes[second] = c.x1.shape[first]
    return sizes


def _contracts(shape: Shape, c: Context) -> bool:
    is_beyond = type(c.axes) is int and c.axes > len(shape)  # NumPy would list that many axes.
    return not is_beyond and accepts(np.tensordot, c.x1, np.ones(shape, bool), c.axes)


ops(
    "tensordot",
    x1=Factor(),
    axes=Custom(
        _summed_axes, _are_summed_axes, lambda c: [c.x1.rank + 1, [[0], [0, 1]], [[c.x1.rank], [0]]]
    ).given(0.8),
    x2=Fitting(_contractible, _contracts),
)


def _vectors(rng: random.Random, c: Context) -> list[int]:
    sizes = [rng.choice((1, 2, 3, 3, 4)) for _ in range(rng.randint(0, 3))]
    sizes.insert(rng.choice((len(sizes), rng.randint(0, len(sizes)))), rng.choice((3, 3, 3, 2)))
    return sizes


def _has_plane_vectors(c: Context) -> bool:
    axis = -1 if c.axis is None else c.axis
    return any(-x.rank <= axis < x.rank and x.shape[axis] == 2 for x in (c.x1, c.x2))


def _can_cross(c: Context) -> bool:
    return accepts(np.cross, np.ones(c.x1.shape), np.ones(c.x2.shape), axis=c.axis)


ops(
    "cross",
    x1=Fitting(_vectors, rank=at_least(1)),
    x2=Fitting(lambda rng, c: broadcast_variant(c.x1.shape, rng, may_grow=True), rank=at_least(1)),
    axis=Axis("x1", chance=0.6),
    **dict.fromkeys(("axisa", "axisb", "axisc"), OneOf(-1, 0).given(0.05)),
    rules={"vectors of 3 that broadcast": _can_cross},
    unsure={
        "torch is documented to lack plane vectors": _has_plane_vectors,
        "torch is documented to lack these axes": lambda c: {c.axisa, c.axisb, c.axisc} != {-1},
        "one axis for tensors of two ranks": lambda c: (
            c.axis is not None and c.x1.rank != c.x2.rank
        ),
        **BOOLEANS,
    },
)

# Products that models use, for which a backend may have code of its own.
USUAL_EQUATIONS = [
    *("a,b->ab", "ab,b->a", "ab,bc->ac", "ab,cb->ac", "abc,cd->abd", "abc,dc->abd"),
    *("abc,cde->abde", "abc,dce->abde", "abc,dec->abde", "abcd,cde->abe", "abcd,ced->abe"),
    *("abcd,abde->abce", "abcd,abed->abce", "abcd,aecd->acbe", "abcd,aecd->aceb"),
    *("abcd,acbe->adbe", "abcd,adbe->acbe", "abcde,aebf->adbcf", "...a,ab->...b", "ij, jk -> ik"),
]
TERM = r"[a-zA-Z]*(\.\.\.)?[a-zA-Z]*"


def _equation(rng: random.Random, c: Context) -> str:
    if rng.random() < 0.4:
        return rng.choice(USUAL_EQUATIONS)
    dots = "..." if rng.random() < 0.25 else ""
    pick = rng.choices if rng.random() < 0.2 else rng.sample
    terms = ["".join(pick("ijkL", k=rng.randint(0, 3))) for _ in range(rng.choice((1, 2, 2, 3)))]
    letters = sorted(set("".join(terms)))
    output = "".join(rng.sample(letters, rng.randint(0, len(letters))))
    inputs = ",".join(rng.choice((dots + term, term + dots)) for term in terms)
    return inputs if inputs and rng.random() < 0.25 else f"{inputs}->{dots}{output}"


def _is_equation(equation: Value, c: Context) -> bool | None:
    if not isinstance(equation, str) or not equation:
        return None
    inputs, arrow, output = equation.replace(" ", "").partition("->")
    if not all(re.fullmatch(TERM, term) for term in (*inputs.split(","), output)):
        return False
    if arrow and ("..." in inputs) != ("..." in output):
        return None
    letters = output.replace("...", "")
    return len(set(letters)) == len(letters) and set(letters) <= set(inputs)


def _operands(c: Context) -> Domain:
    terms = c.subscripts.partition("->")[0].split(",")
    labels = [re.findall(r"\w|\.\.\.", term) for term in terms]
    exact = Many([Factor(" ".join("*S" if x == "..." else f"T{x}" for x in xs)) for xs in labels])
    return Lenient(exact, lambda xs, c: accepts(np.einsum, c.subscripts, *xs))


ops(
    "einsum",
    subscripts=Custom(
        _equation,
        _is_equation,
        lambda c: [c.subscripts.partition("->")[0] + ending for ending in ("->z", "->?", "->->")],
    ),
    operands=When(_operands, chance=1, needed=True),
)

ops.note("matmul", takes="sparse", sparse_alike_in=lambda shape: shape[:-2])
