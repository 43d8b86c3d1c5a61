"""Domains of tensor arguments."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kerasfuzz.corpus.data import INTEGERS, resized
from kerasfuzz.corpus.encoding import MAX_RANK
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Shape, Tensor, Value, dotted
from kerasfuzz.fuzz.declaration import shapes
from kerasfuzz.fuzz.declaration.context import NONSENSE, UNKNOWN, VALID, Context, Lazy, worst
from kerasfuzz.fuzz.declaration.domains import Domain
from kerasfuzz.fuzz.declaration.ranges import FINITE, Values

# The first of a set of dtypes is its usual one.
FLOAT = ("float32", "float16", "bfloat16")
INT = ("int32", "int64", "int8", "int16", "uint8")
BOOL = ("bool",)
NUMBER = (*FLOAT, *INT)

_USUAL_DTYPE_CHANCE = 0.75


def _dtype_kind(dtype: str) -> str:
    return "int" if dtype in INTEGERS else "float" if "float" in dtype else dtype


def _counted(labels: Sequence[Label]) -> Label:
    """Each flaw counts, so that minimizing brings in no second one behind the first."""
    return replace(worst(labels), objections=sum(x.validity == "invalid" for x in labels))


class T(Domain):
    """A tensor whose shape fits one of `patterns`: see `shapes`. A function gives an exact shape.

    rank       the valid rank, or a pair of the lowest and the highest
    largest    the largest size to draw
    broadcast  it need only broadcast to the pattern
    fits       in place of a pattern: it broadcasts together with these other arguments
    mixed      its float dtype may differ from that of the other tensors
    masked     it may carry a Keras mask, over all axes but the last
    """

    def __init__(
        self,
        *patterns: str | Callable[[Context], Sequence[int]],
        rank: int | tuple[int, int] = (0, MAX_RANK),
        dtypes: Sequence[str] = FLOAT,
        values: Values = FINITE,
        largest: int = 5,
        broadcast: bool = False,
        fits: str = "",
        mixed: bool = False,
        masked: bool = False,
    ) -> None:
        self.patterns = patterns or ("*S",)
        self.ranks = (rank, rank) if isinstance(rank, int) else rank
        self.dtypes, self.values, self.largest = dtypes, values, largest
        self.broadcast, self.fits, self.mixed, self.masked = broadcast, fits.split(), mixed, masked

    def _pattern(self, pattern: str | Callable[[Context], Sequence[int]], c: Context) -> str:
        return pattern if isinstance(pattern, str) else " ".join(map(str, pattern(c)))

    def _common_shape(self, c: Context) -> Shape:
        others = [c[name] for name in self.fits]
        return np.broadcast_shapes(*(x.shape for x in others if isinstance(x, Tensor)))

    def _match(self, shape: Shape, c: Context) -> shapes.NamedShape | str:
        if not self.ranks[0] <= len(shape) <= self.ranks[1]:
            return "rank"
        if self.fits:
            common = (1,) * len(shape) + self._common_shape(c)
            pairs = list(zip(shape, common[len(common) - len(shape) :], strict=True))
            if any(1 not in pair and pair[0] != pair[1] for pair in pairs):
                return "shape"
            return [("S" if size == other else "1", size) for size, other in pairs]
        misfits = set()
        for pattern in self.patterns:
            match = shapes.match(self._pattern(pattern, c), shape, c, self.broadcast)
            if not isinstance(match, str):
                return match
            misfits.add(match)
        return max(misfits)

    def _draw_shape(self, c: Context) -> Shape:
        if self.fits:
            shape = shapes.broadcast_variant(self._common_shape(c), c.rng, may_grow=True)
        else:
            pattern = self.patterns[0] if c.rng.random() < 0.4 else c.rng.choice(self.patterns)
            shape = shapes.draw(self._pattern(pattern, c), self.ranks, self.largest, c)
            if not self.broadcast:
                return shape
            shape = shapes.broadcast_variant(shape, c.rng, may_grow=False)
        return (1,) * (self.ranks[0] - len(shape)) + shape

    def _draw_dtype(self, c: Context) -> str:
        is_usual = c.rng.random() < _USUAL_DTYPE_CHANCE
        dtype = self.dtypes[0] if is_usual else c.rng.choice(self.dtypes)
        follows = "float" in dtype and (is_usual or not self.mixed)
        return str(c.float_dtype) if follows and c.float_dtype in self.dtypes else dtype

    def draw(self, c: Context) -> Value:
        tensor = Tensor(self._draw_shape(c), self._draw_dtype(c), place=dotted(c.address))
        if self.masked and tensor.rank > 1 and c.rng.random() < 0.25:
            mask = Tensor(tensor.shape[:-1], "bool", place=f"{tensor.place}.keras_mask")
            tensor = replace(tensor, keras_mask=FINITE.fill(mask, c))
        self._announce(tensor, c)
        return self._with_static(self.values.fill(tensor, c), c)

    def _announce(self, tensor: Tensor, c: Context) -> None:
        """Let values depend on an argument, such as `axis`, that itself depends on this shape."""
        if c.address[-1] == c.current:
            c.arguments[c.current] = tensor
        if tensor.is_float:
            c.float_dtype = c.float_dtype or tensor.dtype

    def repair(self, value: Value, c: Context) -> Value:
        if not isinstance(value, Tensor):
            return self.draw(c)
        if isinstance(self._match(value.shape, c), str):
            value = resized(value, self._draw_shape(c))
        if self._judge_dtype(value, c).validity != "valid":
            value = replace(value, dtype=self._draw_dtype(c), values=None)
        if mask := value.keras_mask:
            keeps_mask = self.masked and value.rank > 1
            value = replace(
                value, keras_mask=resized(mask, value.shape[:-1]) if keeps_mask else None
            )
        self._announce(value, c)
        if self.values.judge(value, c).validity != "valid":
            value = self.values.fill(value, c)
        return self._with_static(value, c)

    def _with_static(self, tensor: Tensor, c: Context) -> Tensor:
        named = self._match(tensor.shape, c)
        if isinstance(named, str):
            return tensor
        static = tuple(
            None
            if shapes.is_free(name) and (old is None if c.hidden is None else name in c.hidden)
            else size
            for (name, size), old in zip(named, tensor.symbolic_shape, strict=True)
        )
        mask = tensor.keras_mask
        if mask:
            mask = replace(mask, static=static[:-1] if None in static[:-1] else None)
        return replace(tensor, static=static if None in static else None, keras_mask=mask)

    def _judge_dtype(self, tensor: Tensor, c: Context) -> Label:
        if tensor.dtype not in self.dtypes:
            is_akin = _dtype_kind(tensor.dtype) in ("complex64", *map(_dtype_kind, self.dtypes))
            return Label("unknown" if is_akin else "invalid", "dtype")
        could_follow = tensor.is_float and c.float_dtype in self.dtypes and not self.mixed
        return (
            Label("unknown", "dtype") if could_follow and tensor.dtype != c.float_dtype else VALID
        )

    def judge(self, value: Value, c: Context) -> Label:
        if not isinstance(value, Tensor):
            return UNKNOWN
        named = self._match(value.shape, c)
        if isinstance(named, str):
            flaws = [Label("invalid", named), self._judge_dtype(value, c)]
            with contextlib.suppress(*NONSENSE):  # Not every rule for values fits any shape.
                if value.size and self.values.judge(value, c).validity != "valid":
                    flaws.append(Label("invalid", "values"))
            return _counted(flaws)
        labels = [self._judge_dtype(value, c)]
        if value.is_float:
            c.float_dtype = c.float_dtype or value.dtype
        sizes = zip(named, value.symbolic_shape, strict=True)
        if any(size is None and not shapes.is_free(name) for (name, _), size in sizes):
            labels.append(Label("unknown", "static"))
        mask = value.keras_mask
        may_carry = self.masked and value.rank > 1
        if mask and not (may_carry and mask.dtype == "bool" and mask.shape == value.shape[:-1]):
            labels.append(Label("unknown", "keras_mask"))
        if not value.size:
            return worst([*labels, Label("unknown", "empty")])
        return _counted([*labels, self.values.judge(value, c)])

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        tensor = value if isinstance(value, Tensor) else self.draw(c)
        bare = replace(tensor, keras_mask=None, static=None)
        invalid = [resized(bare, shape) for shape in shapes.misfits(tensor.shape, c.rng)]
        if "string" not in self.dtypes and c.rng.random() < 0.2:
            dtype = "int32" if tensor.is_float else "float32"
            invalid.append(replace(bare, dtype=dtype, values=None, fill=None))
        return [*invalid, *self.values.invalidate(bare, c)]


@dataclass
class Many(Domain):
    """A list of tensors: `count` of one domain (a pair is a range), or one of each in a list."""

    items: Domain | Sequence[Domain]
    count: Lazy[int | tuple[int, int]] = (2, 3)

    def _counts(self, c: Context) -> tuple[int, int]:
        return c.bounds(self.count if isinstance(self.items, Domain) else len(self.items))

    def _each(
        self, items: Sequence[Value], c: Context, act: Callable[[Domain, Value], Value]
    ) -> list[Value]:
        results = []
        for index, item in enumerate(items):
            with c.inside(index):
                domain = self.items if isinstance(self.items, Domain) else self.items[index]
                results.append(act(domain, item))
        return results

    def _has_valid_length(self, value: Value, c: Context) -> bool:
        fewest, most = self._counts(c)
        return fewest <= len(value) and (len(value) <= most or fewest < most)

    def draw(self, c: Context) -> Value:
        return self._each(range(c.rng.randint(*self._counts(c))), c, lambda d, _: d.draw(c))

    def repair(self, value: Value, c: Context) -> Value:
        if not isinstance(value, list | tuple) or not self._has_valid_length(value, c):
            return self.draw(c)
        return self._each(value, c, lambda domain, item: domain.repair(item, c))

    def judge(self, value: Value, c: Context) -> Label:
        if not isinstance(value, list | tuple):
            return UNKNOWN
        if not self._has_valid_length(value, c):
            return Label("invalid", "length") if len(set(self._counts(c))) == 1 else UNKNOWN
        return worst(self._each(value, c, lambda domain, item: domain.judge(item, c)))

    def invalidate(self, value: Value, c: Context) -> list[Value]:
        is_usable = isinstance(value, list | tuple) and self._has_valid_length(value, c)
        items = list(value) if is_usable else self.draw(c)
        invalid = self._each(items, c, lambda domain, item: domain.invalidate(item, c))
        return [
            [*items[:i], bad, *items[i + 1 :]] for i, each in enumerate(invalid) for bad in each
        ]
