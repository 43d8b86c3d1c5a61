"""Convolution layers, and the arithmetic of windows that other layers share with them."""

from kerasfuzz.fuzz.declaration import Context, Data, Domain, Either, Family, Int, Ints, OneOf, When

layers = Family("keras.layers")

PADDINGS = (*["same"] * 12, *["valid"] * 6, "SAME", "Valid")
PADDING = OneOf(*PADDINGS, wrong=["full", "causal"]).given(0.6)
CAUSAL_PADDING = OneOf(*PADDINGS, *["causal"] * 10, wrong=["full"]).given(0.7)


def Image(rank: int) -> Domain:
    """A batch with `rank` spatial axes."""
    return Data("B *S @C", rank=rank + 2, largest=(9, 7, 5)[rank - 1])


def per_axis(value: int | tuple[int, ...], rank: int) -> tuple[int, ...]:
    return (value,) * rank if isinstance(value, int) else tuple(value)


def spans(c: Context, rank: int) -> list[int]:
    """Return how far the window reaches along each axis."""
    sizes = per_axis(c.kernel_size or c.pool_size, rank)
    rates = per_axis(c.dilation_rate or 1, rank)
    return [(size - 1) * rate + 1 for size, rate in zip(sizes, rates, strict=True)]


def window_fits(c: Context, run: str = "S") -> bool:
    pairs = zip(spans(c, len(c[run])), c[run], strict=True)
    return c.padding.lower() != "valid" or all(span <= size for span, size in pairs)


def strides_or_dilation(c: Context) -> bool:
    return max(per_axis(c.strides, 1)) == 1 or max(per_axis(c.dilation_rate, 1)) == 1


def window(rank: int) -> dict[str, Domain]:
    return {
        "kernel_size": Ints(1, 4 if rank < 3 else 3, rank),
        "strides": Ints(1, 3, rank).given(0.45),
        "dilation_rate": Ints(1, 3, rank),
        "padding": PADDING,
    }


def _groups(c: Context) -> Domain:
    common = [n for n in range(1, c.C + 1) if c.C % n == 0 and c.filters % n == 0]
    return OneOf(*common, common[-1], wrong=[n for n in range(-1, 8) if n not in common])


def _output_padding(c: Context) -> Domain:
    rank = len(c.S)
    return Ints(0, max(per_axis(c.strides, rank)) - 1, rank)


def _output_padding_fits(c: Context) -> bool:
    rank = len(c.S)
    pairs = zip(per_axis(c.output_padding or 0, rank), per_axis(c.strides, rank), strict=True)
    return all(padding < stride for padding, stride in pairs)


UNDILATED = {"strides and dilation exclude each other": strides_or_dilation}
# Only the 2D transposed convolution documents this as unsupported.
UNEVEN_DILATION = {"dilation differs by axis": lambda c: len(set(per_axis(c.dilation_rate, 1))) > 1}

for rank in (1, 2, 3):
    layers(
        f"Conv{rank}D",
        inputs=Image(rank),
        **window(rank) | {"padding": CAUSAL_PADDING if rank == 1 else PADDING},
        # A multiple of the channels gives `groups` something to divide.
        filters=Either(Int(1, 6), When(lambda c: OneOf(c.C, 2 * c.C))),
        groups=When(_groups, chance=0.5),
        lora_rank=Int(1, 3, below="unknown").given(0.12),
        lora_alpha=Int(1, 4, below="unknown").given(0.08),
        rules={"window fits the input": window_fits, **UNDILATED},
        unsure={"LoRA with a constraint": lambda c: c.lora_rank and c.kernel_constraint},
    )
    layers(
        f"Conv{rank}DTranspose",
        inputs=Image(rank),
        **window(rank),
        output_padding=When(_output_padding),
        rules={"output padding is below the stride": _output_padding_fits, **UNDILATED},
        unsure=UNEVEN_DILATION if rank == 2 else {},
    )

for rank in (1, 2):
    layers(
        f"DepthwiseConv{rank}D SeparableConv{rank}D",
        inputs=Image(rank),
        **window(rank),
        depth_multiplier=Int(1, 3),
        rules={"window fits the input": window_fits, **UNDILATED},
    )
