"""What image layers take: images, alone or in a dict with their labels, boxes and masks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Shape, Tensor, Value
from kerasfuzz.fuzz.declaration import FLOAT, Context, Domain, Range, Structured, T
from kerasfuzz.fuzz.declaration.context import UNKNOWN, VALID, worst

_DICT_CHANCE = 0.25
_BATCH_CHANCE = 0.75
_OPTIONAL_FIELD_CHANCE = 0.6


@dataclass
class Record(Domain):
    """A dict with a domain for each key. The keys in `optional` may be absent."""

    fields: Mapping[str, Domain]
    optional: tuple[str, ...] = ()

    def _each(
        self, value: Mapping[str, Value], c: Context, act: Callable[[Domain, Value], Value]
    ) -> dict[str, Value]:
        results = {}
        for key, domain in self.fields.items():
            if key in value or key not in self.optional:
                with c.inside(key):
                    results[key] = act(domain, value.get(key))
        return results

    def draw(self, c: Context) -> Value:
        given = [key for key in self.optional if c.rng.random() < _OPTIONAL_FIELD_CHANCE]
        return self._each(dict.fromkeys(given), c, lambda domain, _: domain.draw(c))

    def repair(self, value: Value, c: Context) -> Value:
        if not isinstance(value, dict):
            return self.draw(c)
        return self._each(value, c, lambda domain, item: domain.repair(item, c))

    def judge(self, value: Value, c: Context) -> Label:
        if not isinstance(value, dict) or not set(value) <= set(self.fields):
            return UNKNOWN
        if not set(self.fields) <= {*value, *self.optional}:
            return Label("invalid", "keys")
        return worst(self._each(value, c, lambda domain, item: domain.judge(item, c)).values())

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        invalid = self._each(value, c, lambda domain, item: domain.invalidate(item, c))
        return [
            *({**value, key: bad} for key, each in invalid.items() for bad in each),
            *({key: value[key] for key in value if key != absent} for absent in value),
        ]


class Annotation(T):
    """Most layers pass these on unread, so one that does not fit is merely unknown."""

    def judge(self, value: Value, c: Context) -> Label:
        return VALID if super().judge(value, c).validity == "valid" else UNKNOWN

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        return []


class Pixels(Range):
    """Values within the layer's `value_range`, which are often drawn from all of it."""

    def __init__(self) -> None:
        super().__init__(
            lambda c: c.value_range[0] if c.value_range else -255,
            lambda c: c.value_range[1] if c.value_range else 255,
        )

    def fill(self, tensor: Tensor, c: Context) -> Tensor:
        is_wide = c.get(self.high) > 1 and c.rng.random() < 0.6
        return Range(self.low, self.high, whole=is_wide).fill(tensor, c)


def _box_scale(c: Context) -> int:
    sides = c.sizes.get("S") or c.sizes.get("D") or (1,)
    return 1 if c.bounding_box_format.startswith("rel") else min(sides)


def _draw_boxes(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    return rng.uniform([0.26, 0.26, 0.41, 0.41], [0.4, 0.4, 0.5, 0.5], shape) * _box_scale(c)


def _are_boxes(boxes: Array, c: Context) -> bool:
    """Say whether they lie inside the image whether read as corners, or as a point and a size."""
    first, second = boxes[..., :2], boxes[..., 2:]
    return bool(
        ((second / 2 <= first) & (first < second) & (first + second <= _box_scale(c))).all()
    )


_BOXES = Structured(_draw_boxes, _are_boxes)
_CLASSES = Range(0, 3, whole=True)


@dataclass
class Images(Domain):
    """One image or a batch. `sides` names the run of height and width."""

    channels: str = "C"
    sides: str = "S"
    may_be_a_dict: bool = True

    def _form(self, is_dict: bool, is_batched: bool, c: Context) -> Domain:
        batch, rank = ("B", 4) if is_batched else ("", 3)
        images = T(
            f"{batch} *{self.sides} @{self.channels}",
            rank=rank,
            dtypes=(*FLOAT, "uint8", "uint8", "int32"),
            values=Pixels(),
            largest=6,
        )
        if not is_dict:
            return images
        fields: dict[str, Domain] = {
            "images": images,
            "labels": Annotation(f"{batch} K", dtypes=("float32",), values=Range(0, 1), mixed=True),
            "segmentation_masks": Annotation(
                f"{batch} *{self.sides} @1",
                rank=rank,
                dtypes=("uint8", "int32", "float32"),
                values=_CLASSES,
                mixed=True,
            ),
        }
        if c.bounding_box_format:
            boxes = T(f"{batch} T 4", dtypes=("float32",), values=_BOXES, largest=3, mixed=True)
            labels = Annotation(f"{batch} T", dtypes=("int32",), values=_CLASSES)
            fields["bounding_boxes"] = Record({"boxes": boxes, "labels": labels})
        return Record(fields, optional=tuple(fields)[1:])

    def _form_of(self, value: Value, c: Context) -> Domain:
        images = value.get("images") if isinstance(value, dict) else value
        return self._form(
            self.may_be_a_dict and isinstance(value, dict), getattr(images, "rank", 4) != 3, c
        )

    def draw(self, c: Context) -> Value:
        is_dict = bool(c.bounding_box_format) or c.rng.random() < _DICT_CHANCE
        return self._form(self.may_be_a_dict and is_dict, c.rng.random() < _BATCH_CHANCE, c).draw(c)

    def repair(self, value: Value, c: Context) -> Value:
        return self._form_of(value, c).repair(value, c)

    def judge(self, value: Value, c: Context) -> Label:
        return self._form_of(value, c).judge(value, c)

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        return self._form_of(value, c).invalidate(value, c)
