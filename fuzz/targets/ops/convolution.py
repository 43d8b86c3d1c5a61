"""Ops that slide a window: convolution, pooling, folding, and moving blocks to channels."""

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.values import Value
from kerasfuzz.fuzz.declaration import NUMBER, Context, Data, Domain, Family, Int, Ints, When

ops = Family("keras.ops")


def window_counts(sizes: Value, window: Value, dilation: Value = 1, stride: Value = 1) -> Array:
    """Return how many times the window fits along each axis, without padding."""
    span = np.multiply(np.subtract(window, 1), dilation) + 1
    return np.asarray(np.subtract(sizes, span) // stride + 1)


def _per_axis(low: int, high: int) -> Domain:
    return Ints(low, high, lambda c: len(c.S))


def _kernel(*patterns: str) -> Domain:
    return When(lambda c: Data(*patterns, rank=c.inputs.rank, largest=3))


def _kernel_fits(c: Context) -> bool:
    return c.padding == "same" or bool(window_counts(c.S, c.K, c.dilation_rate).min() > 0)


def _is_grouped(c: Context) -> bool:
    groups, spare = divmod(c.C, c.kernel.shape[-2])
    return bool(groups > 1 and not spare and c.F % groups == 0)


UP_TO_3D = Data("B *S @C", rank=(3, 5), largest=7)
UP_TO_2D = Data("B *S @C", rank=(3, 4), largest=7)
STEPS = {"strides": _per_axis(1, 3), "dilation_rate": _per_axis(1, 3)}
KERNEL_FITS = {"kernel fits the input": _kernel_fits}

ops(
    "conv",
    inputs=UP_TO_3D,
    kernel=_kernel("*K C F", "*K G F"),
    rules={**KERNEL_FITS, "channels match": lambda c: c.kernel.shape[-2] == c.C},
    unsure={"groups": _is_grouped},
    **STEPS,
)
ops(
    "depthwise_conv separable_conv",
    inputs=UP_TO_2D,
    kernel=_kernel("*K C M"),
    depthwise_kernel=_kernel("*K C M"),
    pointwise_kernel=When(lambda c: Data(f"{'1 ' * len(c.S)} {c.C * c.M} F")),
    rules=KERNEL_FITS,
    **STEPS,
)


def _transposes_to_nothing(c: Context) -> bool:
    """With `output_padding`, "same" trims an even kernel's whole span."""
    if c.padding != "same" or c.output_padding is None:
        return False
    span = np.subtract(c.K, 1) * c.dilation_rate + 1
    return bool((np.subtract(c.S, 1) * c.strides + span % 2 + c.output_padding).min() < 1)


ops(
    "conv_transpose",
    inputs=Data("B *S @C", rank=(3, 5), largest=4),
    kernel=_kernel("*K F C"),
    strides=_per_axis(1, 3).given(0.6),
    dilation_rate=_per_axis(1, 3),
    output_padding=_per_axis(0, 1),
    rules={
        "output padding is below the stride": lambda c: np.all(
            np.less(c.output_padding or 0, c.strides)
        )
    },
    unsure={
        # The layers forbid this, and the op does not mention it.
        "strided and dilated": lambda c: min(np.max(c.strides), np.max(c.dilation_rate)) > 1,
        "empty output": _transposes_to_nothing,
    },
)

ops(
    "average_pool max_pool",
    inputs=UP_TO_3D,
    pool_size=_per_axis(1, 4),
    strides=_per_axis(1, 3).given(0.6),
    rules={
        "window fits the input": lambda c: (
            c.padding == "same" or window_counts(c.S, c.pool_size).min() > 0
        )
    },
)
ops(
    "adaptive_average_pool adaptive_max_pool",
    inputs=UP_TO_3D,
    output_size=_per_axis(1, 4),
)

BLOCKS = {
    "kernel_size": Ints(1, 3, 2),
    "dilation": Ints(1, 2, 2),
    "padding": Ints(0, 2, 2),
    "stride": Ints(1, 3, 2),
}


def _block_count(sizes: Value, c: Context) -> int:
    padded = np.broadcast_to(sizes, 2) + np.multiply(c.padding, 2)
    return int(window_counts(padded, c.kernel_size, c.dilation, c.stride).clip(0).prod())


def _block_area(c: Context) -> int:
    return int(np.broadcast_to(c.kernel_size, 2).prod())


def _columns(c: Context) -> Domain:
    depths = [*(_block_area(c) * channels for channels in (2, 1, 3)), "D"]
    return Data(*(f"B {depth} {_block_count(c.output_size, c) or 'L'}" for depth in depths))


ops(
    "unfold",
    x=Data("B C Th Tw", largest=7),
    unsure={"a window larger than the input": lambda c: not _block_count((c.Th, c.Tw), c)},
    **BLOCKS,
)
ops(
    "fold",
    x=When(_columns),
    output_size=Ints(1, 6, 2),
    rules={
        "window fits the output": lambda c: _block_count(c.output_size, c),
        "columns hold whole blocks": lambda c: c.x.shape[1] % _block_area(c) == 0,
    },
    **BLOCKS,
)


def _channels(c: Context) -> int:
    return int(c.x.shape[1 if c.channels_first else -1])


def _deep_images(c: Context) -> Domain:
    depths = [*(c.block_size**2 * channels for channels in (2, 1)), "C"]
    return Data(*(f"B Th Tw @{depth}" for depth in depths), dtypes=NUMBER, largest=3)


def _tiled_images(c: Context) -> Domain:
    one, two = c.block_size, 2 * c.block_size
    sizes = (f"{one} {two}", f"{two} {one}", f"{two} {two}", "Th Tw")
    return Data(*(f"B {size} @C" for size in sizes), dtypes=NUMBER, largest=6)


def _pixels(c: Context) -> Array:
    return np.array(c.x.shape[2:] if c.channels_first else c.x.shape[1:3])


ops(
    "depth_to_space",
    block_size=Int(1, 3),
    x=When(_deep_images),
    rules={"channels fill whole blocks": lambda c: _channels(c) % c.block_size**2 == 0},
)
ops(
    "space_to_depth",
    block_size=Int(1, 3),
    x=When(_tiled_images),
    rules={"blocks tile the image": lambda c: not (_pixels(c) % c.block_size).any()},
)
