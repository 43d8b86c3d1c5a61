"""`keras.utils.bounding_boxes`."""

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration import (
    Bounds,
    Context,
    Data,
    Domain,
    Family,
    Int,
    Numbers,
    OneOf,
    Range,
    Structured,
    When,
)
from kerasfuzz.fuzz.targets.layers.image_inputs import Record

boxes = Family("keras.utils.bounding_boxes")

_ABSOLUTE = ("xyxy", "yxyx", "xywh", "center_xywh", "center_yxhw")
_RELATIVE = ("rel_xyxy", "rel_yxyx", "rel_xywh", "rel_center_xywh")
_FORMAT = OneOf(*_ABSOLUTE, *_RELATIVE, wrong=["xyz"])
_CORNERS = OneOf("xyxy")
_IMAGE_SHAPE = OneOf((9, 12, 3)).given(0.15)
_SIDE = Int(4, 9, below="unknown")
_NEEDED_SIDE = When(lambda c: _SIDE, chance=1, needed=True)


def _draw(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    return rng.uniform([0.5, 0.5, 3.5, 3.5], [3, 3, 8, 8], shape)


def _have_an_area(data: Array, c: Context) -> bool:
    """In every format, then."""
    return bool(
        ((data[..., :2] > 0) & (data[..., :2] < data[..., 2:]) & (data[..., 2:] < 99)).all()
    )


def Boxes(*patterns: str) -> Domain:
    return Data(*patterns, dtypes=("float32",), values=Structured(_draw, _have_an_area), largest=3)


def _side_if_relative(c: Context) -> bool:
    return any(str(each).startswith("rel") for each in (c.source, c.target))


_SIDES = dict.fromkeys(("height", "width"), When(lambda c: _SIDE, needed=_side_if_relative))
_BATCH = Boxes("B T 4")

boxes(
    "convert_format",
    boxes=Boxes("T 4", "B T 4"),
    source=_FORMAT,
    target=_FORMAT,
    dtype=OneOf("float32", "float16").given(0.1),
    **_SIDES,
)
boxes(
    "compute_iou",
    boxes1=Boxes("T 4", "B T 4"),
    boxes2=Boxes("T2 4", "B T2 4"),
    bounding_box_format=OneOf(
        *_ABSOLUTE, "xyWH", "center_xyWH", "rel_xyxy", "rel_yxyx", wrong=["xyz"]
    ),
    mask_val=OneOf(-1, 0),
    image_shape=When(lambda c: _IMAGE_SHAPE, needed=lambda c: "rel" in c.bounding_box_format),
)
boxes(
    "compute_ciou",
    boxes1=Boxes("T 4"),
    boxes2=Boxes("T 4"),
    bounding_box_format=OneOf(*_ABSOLUTE),
    image_shape=_IMAGE_SHAPE,
)
boxes(
    "clip_to_image_size",
    bounding_boxes=Record({"boxes": _BATCH, "labels": Data("B T", dtypes=("int32",))}),
    height=_NEEDED_SIDE,
    width=_NEEDED_SIDE,
    bounding_box_format=_CORNERS,
)
boxes(
    "crop pad",
    boxes=_BATCH,
    top=Int(0, 3, below="unknown"),
    left=Int(0, 3, below="unknown"),
    height=_SIDE,
    width=_SIDE,
    bounding_box_format=_CORNERS,
)
boxes(
    "affine_transform",
    boxes=_BATCH,
    angle=Data("B", dtypes=("float32",), values=Range(-90, 90)),
    scale=Data("B", dtypes=("float32",), values=Range(0.5, 2)),
    **dict.fromkeys(
        ("translate_x", "translate_y", "shear_x", "shear_y"),
        Data("B", dtypes=("float32",), values=Range(-0.5, 0.5)),
    ),
    **dict.fromkeys(("center_x", "center_y"), Data("B", dtypes=("float32",), values=Range(0, 1))),
    height=_SIDE,
    width=_SIDE,
    bounding_box_format=_CORNERS,
)
boxes(
    "encode_box_to_deltas decode_deltas_to_boxes",
    anchors=Boxes("T 4"),
    boxes=Boxes("T 4"),
    boxes_delta=Data("T 4", dtypes=("float32",), values=Range(-1, 1)),
    anchor_format=OneOf(*_ABSOLUTE),
    box_format=OneOf(*_ABSOLUTE),
    encoding_format=OneOf("center_yxhw", "center_xywh", wrong=["xyxy"]),
    encoded_format=OneOf("center_yxhw", "center_xywh", wrong=["xyxy"]),
    variance=OneOf([0.1, 0.1, 0.2, 0.2]),
    image_shape=_IMAGE_SHAPE,
)


def corners(boxes: Numbers, form: str) -> Numbers:
    boxes = boxes[..., [1, 0, 3, 2]] if form.endswith(("yxyx", "yxhw")) else boxes
    first, second = boxes[..., :2], boxes[..., 2:]
    first = first - second / 2 if "center" in form else first
    return np.concatenate([first, first + second if form.endswith(("wh", "hw")) else second], -1)


def convert_format(boxes: Numbers, source: str, target: str, height: int, width: int) -> Numbers:
    size = np.array([width or 1, height or 1] * 2)
    boxes = corners(boxes, source) * size ** ("rel" in source) / size ** ("rel" in target)
    first, second = boxes[..., :2], boxes[..., 2:]
    point = (first + second) / 2 if "center" in target else first
    boxes = np.concatenate([point, second - first if target.endswith(("wh", "hw")) else second], -1)
    return boxes[..., [1, 0, 3, 2]] if target.endswith(("yxyx", "yxhw")) else boxes


def compute_iou(boxes1: Numbers, boxes2: Numbers, bounding_box_format: str) -> Numbers:
    a = corners(boxes1, bounding_box_format.lower())[..., :, None, :]
    b = corners(boxes2, bounding_box_format.lower())[..., None, :, :]
    sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    both = np.maximum(sides, 0).prod(-1)
    return both / ((a[..., 2:] - a[..., :2]).prod(-1) + (b[..., 2:] - b[..., :2]).prod(-1) - both)


boxes.note("convert_format", reference=convert_format)
boxes.note("compute_iou", reference=compute_iou)
boxes.note("compute_ciou", bounds=Bounds("A complete IoU", -1.5, 1))
