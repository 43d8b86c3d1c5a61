"""Attention layers."""

from itertools import combinations
from typing import Any

from kerasfuzz.corpus.values import Value
from kerasfuzz.fuzz.declaration import (
    FLAG,
    AnyRank,
    Context,
    Data,
    Domain,
    Either,
    Family,
    Forms,
    Int,
    Many,
    Mask,
    Maybe,
    OneOf,
    Seq,
    Unsure,
    When,
)
from kerasfuzz.fuzz.targets.layers.attention_formulas import attention_with_heads

layers = Family("keras.layers")

QUERY, VALUE = AnyRank("B Tq C", masked=True), AnyRank("B Tv C", masked=True)
QUERY_MASK, VALUE_MASK = Maybe(Mask("B Tq")), Maybe(Mask("B Tv"))

layers(
    "Attention AdditiveAttention",
    inputs=Forms(Many([QUERY, VALUE]), Many([QUERY, VALUE, VALUE])),
    mask=Forms(Many([QUERY_MASK, VALUE_MASK]), Many([QUERY_MASK, VALUE_MASK, VALUE_MASK])),
    score_mode=OneOf("dot", "concat", "concat", wrong=["sum"]),
    rules={"inputs and masks are lists": lambda c: tuple not in (type(c.inputs), type(c.mask))},
)

# In layers with heads, the query's axis i is Tq{i}. The value's is Tv{i} if attention covers it.


def _attended(c: Context) -> list[int]:
    axes = range(1, c.query.rank - 1) if c.attention_axes is None else c.attention_axes
    return [axis % c.query.rank for axis in ([axes] if isinstance(axes, int) else axes)]


def _value_axes(c: Context) -> str:
    return " ".join(f"T{'v' if i in _attended(c) else 'q'}{i}" for i in range(1, c.query.rank - 1))


class Source(Data):
    """A value or key. Half have the query's number of features, as in self-attention."""

    def __init__(self, features: str, c: Context) -> None:
        super().__init__(f"B {_value_axes(c)} {features}", masked=True, largest=4)
        self.features = features

    def draw(self, c: Context) -> Value:
        if c.rng.random() < 0.5:
            c.sizes.setdefault(self.features, c.C)
        return super().draw(c)


def _attention_axes(c: Context) -> Domain:
    rank = c.query.rank
    inner = range(1, rank - 1)
    subsets = [axes for count in inner for axes in combinations(inner, count)]
    from_the_end = [tuple(axis - rank for axis in axes) for axes in subsets]
    single = [*inner, *(axis - rank for axis in inner)]
    return OneOf(*subsets, *from_the_end, *single, wrong=[rank, (rank + 1,)])


def _attention_mask(c: Context) -> Domain:
    """The batch axes and the heads may be missing, and any axis may be 1."""
    axes = _attended(c)
    batch = ["B?", *(f"Tq{i}?" for i in range(1, c.query.rank - 1) if i not in axes)]
    scores = [f"T{side}{i}?" for side in "qv" for i in axes]
    heads = "num_heads?" if c.num_heads else "num_query_heads?"
    leads = [*(batch[start:] for start in range(len(batch) + 1)), [*batch, heads]]
    return Mask(*(" ".join(lead + scores) for lead in leads))


def _needs_one_sequence_axis(c: Context) -> bool:
    carried = [x.keras_mask for x in (c.query, c.value, c.key) if x]
    masks = [*carried, c.query_mask, c.value_mask, c.key_mask]
    return any([*masks, c.use_causal_mask, c.sliding_window])


SOURCE = Data("B Tv1 C", masked=True)
HEADS: dict[str, Any] = {
    "attention_mask": When(_attention_mask, chance=0.45),
    "query_mask": When(lambda c: Mask(f"B {_value_axes(c).replace('v', 'q')}"), chance=0.12),
    "value_mask": When(lambda c: Mask(f"B {_value_axes(c)}"), chance=0.12),
    "key_mask": When(lambda c: Mask(f"B {_value_axes(c)}"), chance=0.12),
    "sliding_window": Int(1, 3).given(0.2),
    # Only some accelerators have flash attention.
    "flash_attention": Either(OneOf(False), Unsure(FLAG)).given(0.08),
}

layers(
    "MultiHeadAttention",
    num_heads=Int(1, 3),
    key_dim=Int(1, 4),
    value_dim=Int(1, 4),
    output_shape=Either(Int(1, 4), Seq(Int(1, 3), (1, 2))),
    query=AnyRank("B Tq1 C", "B Tq1 Tq2 C", "B Tq1 C", "B Tq1 Tq2 Tq3 C", masked=True, largest=4),
    attention_axes=When(_attention_axes),
    value=When(lambda c: Source("D", c)),
    key=When(lambda c: Source("E", c)),
    **HEADS,
    unsure={
        "a sequence mask meets several sequence axes": lambda c: (
            c.query.rank > 3 and _needs_one_sequence_axis(c)
        )
    },
)
layers(
    "GroupedQueryAttention GroupQueryAttention",
    head_dim=Int(1, 4),
    num_query_heads=Int(1, 6),
    num_key_value_heads=Int(1, 3),
    query=Data("B Tq1 C", masked=True),
    value=SOURCE,
    key=Forms(SOURCE, SOURCE, SOURCE, Unsure(Data("B Tv1 E"))),
    **HEADS,
    rules={"query heads form groups": lambda c: c.num_query_heads % c.num_key_value_heads == 0},
)
layers.note(
    "MultiHeadAttention GroupedQueryAttention GroupQueryAttention", reference=attention_with_heads
)
