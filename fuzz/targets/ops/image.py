"""Image ops."""

import random
from typing import Any

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.values import Shape, Value
from kerasfuzz.fuzz.declaration import (
    FLOAT,
    NUMBER,
    Context,
    Custom,
    Data,
    Domain,
    Either,
    Family,
    Int,
    Ints,
    OneOf,
    Range,
    Real,
    Seq,
    Structured,
    T,
    When,
)
from kerasfuzz.fuzz.targets.ops.convolution import window_counts

image = Family("keras.ops.image")


def _images(*patterns: str, **options: Any) -> Domain:
    return Data(*patterns or ["*B Th Tw @C"], rank=(3, 4), largest=7, **options)


IMAGES = _images()
PIXELS = _images(dtypes=(*FLOAT, "uint8"))
FLOAT32 = ("float32",)
FILL_MODES = ("constant", "nearest", "wrap", "reflect")
SAMPLING = {
    "interpolation": OneOf("nearest", "bilinear", wrong=["cubic"]),
    "fill_mode": OneOf(*FILL_MODES, wrong=["edge"]).given(0.6),
    "fill_value": Either(Real(0.0, 2.0), Int(0, 2, below="unknown")),
}

image("rgb_to_grayscale", images=_images("*B Th Tw @3", "*B Th Tw @1", dtypes=(*FLOAT, "uint8")))
image("rgb_to_hsv hsv_to_rgb", images=T("*B Th Tw @3", rank=(3, 4), values=Range(0, 1)))
image("sobel_edges", images=Data("B Th Tw @C", largest=7))
image("gaussian_blur", images=IMAGES, kernel_size=Seq(Int(1, 5), 2), sigma=Seq(Real(0.3, 3.0), 2))
image("elastic_transform", images=IMAGES, alpha=Real(0.0, 20.0), sigma=Real(0.5, 5.0), **SAMPLING)
image(
    "resize",
    images=PIXELS,
    size=Seq(Int(1, 9), 2),
    interpolation=OneOf(
        "nearest", "bilinear", "bicubic", "lanczos3", "lanczos5", wrong=["quadratic"]
    ).given(0.6),
    fill_mode=OneOf("constant", wrong=["reflect"]).given(0.1),
    fill_value=Real(0.0, 2.0),
    rules={"crops or pads": lambda c: not (c.crop_to_aspect_ratio and c.pad_to_aspect_ratio)},
)
image(
    "ssim",
    image1=_images(values=Range(0, 1)),
    image2=_images(values=Range(0, 1)),
    max_val=OneOf(1.0, 2.0, 255.0),
    filter_size=OneOf(1, 3, 3, 5, wrong=[0, 2]).given(1.0),
    filter_sigma=Real(0.5, 3.0),
    k1=Real(0.01, 0.1),
    k2=Real(0.01, 0.1),
    unsure={"filter exceeds the image": lambda c: c.filter_size > min(c.Th, c.Tw)},
)


def _margins(kind: str, size: str, before: str, after: str, target: str) -> dict[str, Domain]:
    """Two of the margins and the target size are given along an axis, and the third follows."""
    before, after = f"{before}_{kind}", f"{after}_{kind}"

    def target_sizes(c: Context) -> Domain:
        margin = c[before] or c[after] or 0
        if kind == "padding":
            return Int(c[size] + margin, c[size] + margin + 3)
        return Int(1, c[size] - margin, below="unknown", above="invalid")

    return {
        before: Int(0, 2).given(0.6),
        after: When(lambda c: Int(0, 2), needed=lambda c: c[before] is None),
        target: When(target_sizes, chance=0.05, needed=lambda c: None in (c[before], c[after])),
    }


def _two_of_three(c: Context) -> bool:
    return all(sum(c[name] is not None for name in axis) == 2 for axis in MARGINS[c.api.short_name])


def _smallest_remainder(c: Context) -> int:
    height = c.Th - (c.top_cropping or 0) - (c.bottom_cropping or 0)
    return int(min(height, c.Tw - (c.left_cropping or 0) - (c.right_cropping or 0)))


MARGINS = {
    name: (
        _margins(kind, "Th", "top", "bottom", "target_height"),
        _margins(kind, "Tw", "left", "right", "target_width"),
    )
    for name, kind in (("pad_images", "padding"), ("crop_images", "cropping"))
}
for name, (rows, columns) in MARGINS.items():
    image(
        name,
        images=_images(dtypes=NUMBER),
        rules={
            "two of three are given": _two_of_three,
            "cropping fits the image": lambda c: _smallest_remainder(c) >= 0,
        },
        unsure={"empty output": lambda c: _smallest_remainder(c) == 0},
        **rows,
        **columns,
    )


def _affine(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    reach = np.array([0.6, 0.6, 3, 0.6, 0.6, 3, 0, 0])
    change = rng.uniform(-reach, reach, shape)
    identity = [1, 0, 0, 0, 1, 0, 0, 0]
    return np.asarray(identity + (change.round() if rng.random() < 0.3 else change))


# Only TensorFlow applies the last two numbers, which are projective.
AFFINE = Structured(_affine, lambda x, c: not x[..., 6:].any() and abs(x).max() < 10)
# Points near the corners of a square, so that no three are in line.
SQUARE = np.array([[0, 0], [0, 4], [4, 0], [4, 4]])
CORNERS = Structured(
    lambda rng, shape, c: SQUARE + rng.uniform(-0.5, 0.5, shape),
    lambda x, c: abs(x - SQUARE).max() <= 0.5,
)

image(
    "affine_transform",
    images=PIXELS,
    transform=Data("*B 8", "8", "1 8", dtypes=FLOAT32, values=AFFINE, mixed=True),
    **SAMPLING,
)
POINTS = Data("*B 4 2", "4 2", "1 4 2", dtypes=FLOAT32, values=CORNERS, mixed=True)
image(
    "perspective_transform",
    images=IMAGES,
    start_points=POINTS,
    end_points=POINTS,
    rules={"points pair up": lambda c: c.start_points.shape == c.end_points.shape},
    unsure={"one row for a batch": lambda c: c.start_points.shape[:-2] not in (c.B, ())},
    **SAMPLING,
)
image(
    "map_coordinates",
    inputs=Data("*S", rank=(1, 4)),
    coordinates=When(
        lambda c: Data(f"{c.inputs.rank} *T", rank=(2, 4), values=Range(-6, 9), mixed=True)
    ),
    order=OneOf(0, 1, wrong=[2, -1]),
    fill_mode=OneOf(*FILL_MODES, "mirror", wrong=["edge"]).given(0.7),
    fill_value=SAMPLING["fill_value"],
)


def _some_axes(rng: random.Random, c: Context) -> Shape:
    return tuple(rng.sample(range(c.images.rank), rng.randint(1, c.images.rank)))


def _are_axes(axes: Value, c: Context) -> bool | None:
    return len(set(axes) & set(range(c.images.rank))) == len(axes) > 0 or None


def _rescaled(rng: random.Random, c: Context) -> Shape:
    return tuple(rng.randint(1, 7) if i in c.spatial_dims else n for i, n in enumerate(c.S))


def _is_rescaled(shape: Value, c: Context) -> bool | None:
    if len(shape) != len(c.S) or min(shape) < 0:
        return False
    kept = all(shape[i] == n for i, n in enumerate(c.S) if i not in c.spatial_dims)
    return (kept and min(shape) > 0) or None


def _per_spatial_dim(values: Range) -> Domain:
    return Data(lambda c: [len(c.spatial_dims)], dtypes=FLOAT32, values=values, mixed=True)


LINEAR = ("linear", "bilinear", "trilinear", "triangle")
image(
    "scale_and_translate",
    images=Data("*S", rank=(1, 4)),
    spatial_dims=Custom(_some_axes, _are_axes),
    output_shape=Custom(_rescaled, _is_rescaled, lambda c: [(*c.S, 2)]),
    scale=_per_spatial_dim(Range(0.3, 3)),
    translation=_per_spatial_dim(Range(-3, 3)),
    method=OneOf(*LINEAR, "cubic", "bicubic", "tricubic", "lanczos3", "lanczos5", wrong=["area"]),
)


def _patch_rank(c: Context) -> int:
    if isinstance(c.size, int):
        return 3 if c.api.short_name.endswith("3d") else 2
    return len(c.size)


def _patchable(c: Context) -> Domain:
    rank = _patch_rank(c)
    sizes = " ".join(("Td", "Th", "Tw")[-rank:])
    return Data(f"*B {sizes} @C", rank=(rank + 1, rank + 2), largest=7)


def _patch_fits(c: Context) -> bool:
    sizes = [c[name] for name in ("Td", "Th", "Tw")[-_patch_rank(c) :]]
    return c.padding == "same" or bool(window_counts(sizes, c.size, c.dilation_rate).min() > 0)


PATCH_SIZE = Either(Int(1, 3), Seq(Int(1, 3), (2, 3)))
PATCH_STRIDES = Ints(1, 3, _patch_rank).given(0.55)
EXTRACTION = {
    "strides": PATCH_STRIDES,
    "dilation_rate": Ints(1, 2, _patch_rank),
    "rules": {"patch fits the image": _patch_fits},
    "unsure": {
        "strided and dilated": lambda c: (
            np.max(c.strides or c.size) > 1 and np.max(c.dilation_rate) > 1
        )
    },
}
image("extract_patches", size=PATCH_SIZE, images=When(_patchable), **EXTRACTION)
image("extract_patches_3d", size=Ints(1, 3, 3), volumes=When(_patchable), **EXTRACTION)


def _patch_volume(c: Context) -> int:
    return int(np.broadcast_to(c.size, _patch_rank(c)).prod())


def _patches(c: Context) -> Domain:
    rank, volume = _patch_rank(c), _patch_volume(c)
    grid = " ".join(f"G{axis}" for axis in range(rank))
    patterns = (f"*B {grid} @{depth}" for depth in (2 * volume, volume, "D"))
    return Data(*patterns, rank=(rank + 1, rank + 2), largest=3)


def _output_sizes(c: Context) -> list[range]:
    """Return the sizes, along each axis, of the images that give this grid of patches."""
    rank = _patch_rank(c)
    strides = np.broadcast_to(c.strides or c.size, rank)
    last = np.array([c[f"G{axis}"] - 1 for axis in range(rank)]) * strides
    low, high = (last + 1, last + strides) if c.padding == "same" else (last + c.size,) * 2
    return [range(first, final + 1) for first, final in zip(low, high, strict=True)]


def _is_output_size(shape: Value, c: Context) -> bool:
    sizes = _output_sizes(c)
    return len(shape) == len(sizes) and all(n in each for n, each in zip(shape, sizes, strict=True))


OUTPUT_SIZE = Custom(
    lambda rng, c: tuple(map(rng.choice, _output_sizes(c))),
    _is_output_size,
    lambda c: [tuple(sizes.stop for sizes in _output_sizes(c))],
)
image(
    "reconstruct_patches",
    size=PATCH_SIZE,
    patches=When(_patches),
    strides=PATCH_STRIDES,
    output_size=When(lambda c: OUTPUT_SIZE, needed=lambda c: c.padding == "same"),
    reduction=OneOf("mean", "sum", wrong=["max"]),
    rules={
        "depth holds whole patches": lambda c: (
            c.patches.shape[len(c.B) if c.channels_first else -1] % _patch_volume(c) == 0
        )
    },
    unsure={
        "strides that this release's docstring rules out": lambda c: (
            "must equal `size`" in c.api.doc and np.any(np.not_equal(c.strides or c.size, c.size))
        )
    },
)
