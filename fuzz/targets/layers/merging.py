"""Layers that merge a list of tensors, and their functional forms."""

from itertools import zip_longest

from kerasfuzz.corpus.encoding import MAX_RANK
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.declaration import (
    Axis,
    Context,
    Data,
    Domain,
    Either,
    Family,
    Forms,
    Many,
    OneOf,
    Seq,
    When,
)

layers = Family("keras.layers")


def Operands(count: int | tuple[int, int]) -> Domain:
    """Mostly tensors of one shape. The last option is any shapes, which `_broadcast` sifts."""
    alike = Many(Data("B *S", masked=True), count)
    return Forms(
        alike,
        alike,
        Many(Data("B *S", dtypes=("int32",)), count),
        Many(Data("B *S?"), count),
        Many([Data("B *S C"), Data("B C?")]),
        Many(Data("B *_", largest=2), count),
    )


def _broadcast(c: Context) -> bool:
    """Samples broadcast with each other, while the batch axis stays first."""
    axes = zip_longest(*(x.shape[:0:-1] for x in c.inputs), fillvalue=1)
    return all(len(set(sizes) - {1}) <= 1 for sizes in axes)


BROADCAST = {"samples broadcast together": _broadcast}

layers(
    "Add Multiply Average Maximum Minimum add multiply average maximum minimum",
    inputs=Operands((1, 4)),
    rules=BROADCAST,
)
layers("Subtract subtract", inputs=Operands(2), rules=BROADCAST)


def _joinable(c: Context) -> Domain:
    # The shapes follow from the axis, which needs a rank: a stand-in gives one at first.
    given = c.arguments.setdefault("inputs", [Tensor((1,) * c.rng.choice((1, 2, 2, 3, 3, 3, 4)))])
    names = ["B", *(f"T{axis}" for axis in range(1, given[0].rank))]
    names[c.axis % len(names)] = "_"
    return Many(Data(" ".join(names), masked=True), (1, 3))


layers("Concatenate concatenate", inputs=When(_joinable), axis=Axis("inputs"))


def _contracted(axis: int, rest: str) -> Domain:
    """A tensor that has the shared size T at `axis`."""
    between = "_ " * min(abs(axis) - 1, MAX_RANK)
    pattern = f"B {between} T *{rest}" if axis > 0 else f"B *{rest} T {between}"
    return Data(pattern, largest=4, masked=True)


def _factors(c: Context) -> Domain:
    first, second = (c.axes, c.axes) if isinstance(c.axes, int) else c.axes
    return Many([_contracted(first, "Tx"), _contracted(second, "Ty")])


DOT_AXIS = OneOf(1, 1, 2, 3, -1, -1, -2, wrong=[0])

layers("Dot dot", axes=Either(DOT_AXIS, Seq(DOT_AXIS, 2)).given(0.8), inputs=When(_factors))

layers.note("Add Average Concatenate Maximum Minimum Multiply Subtract", takes="sparse")
layers.note("Concatenate", sparse_alike_in=len)
