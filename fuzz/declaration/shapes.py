"""Shape patterns such as "B *S C": matching a shape, and drawing one.

B       a named size, the same wherever it appears      3     exactly 3
*S      a named run of sizes, of any length             _     any size
units   the value of that argument (`*name`: a tuple)   B?    that size, or 1
@C      the channels: last here, but before the spatial sizes under channels_first
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration.context import Context

# A shape with the name of each size beside it.
NamedShape: TypeAlias = list[tuple[str, int]]

# Small enough to run in a millisecond, and a limit that runs of rank 5 can still meet.
MAX_DRAWN_ELEMENTS = 400


@dataclass(frozen=True)
class Token:
    name: str
    is_run: bool
    may_be_one: bool


@cache
def parse(pattern: str, channels_first: bool) -> tuple[Token, ...]:
    words = pattern.split()
    if channels_first and words and words[-1].startswith("@"):
        words.insert(1 if words[0].strip("*?") == "B" else 0, words.pop())
    return tuple(Token(word.strip("*@?"), word[0] == "*", word[-1] == "?") for word in words)


def is_free(name: str) -> bool:
    """Batch, time and spatial sizes may be unknown, and may change from one call to the next."""
    return name in ("B", "S", "_") or name.startswith("T")


def _tokens(pattern: str, c: Context) -> tuple[Token, ...]:
    return parse(pattern, "@" in pattern and c.channels_first)


def _known(token: Token, c: Context) -> Shape | None:
    if token.name.isdigit():
        return (int(token.name),)
    value = c[token.name] if token.name[0].islower() else c.sizes.get(token.name)
    if value is None:
        return None
    return tuple(value) if token.is_run else (value,)


def _bind(token: Token, sizes: Shape, c: Context) -> None:
    if token.name != "_":
        c.sizes[token.name] = sizes if token.is_run else sizes[0]


def _fixed_rank(tokens: Sequence[Token], c: Context) -> tuple[int, bool]:
    """Return the rank without the one run that is still open, and whether there is such a run."""
    known = [_known(token, c) if token.is_run else (0,) for token in tokens]
    return sum(len(sizes or ()) for sizes in known), None in known


def match(pattern: str, shape: Shape, c: Context, broadcast: bool = False) -> NamedShape | str:
    """Bind the pattern's names to `shape`, or say what does not fit: "rank" or "shape"."""
    tokens = _tokens(pattern, c)
    rank, is_open = _fixed_rank(tokens, c)
    missing = max(0, rank - len(shape)) if broadcast else 0
    shape = (1,) * missing + shape
    if len(shape) < rank or (len(shape) > rank and not is_open):
        return "rank"
    bound, spare = dict(c.sizes), len(shape) - rank
    named: NamedShape = []
    for token in tokens:
        wanted = _known(token, c)
        length = len(wanted) if wanted is not None else spare if token.is_run else 1
        sizes = shape[len(named) : len(named) + length]
        if wanted is None:
            _bind(token, sizes, c)
            spare -= length if token.is_run else 0
        elif any(
            size != want and not (size == 1 and (broadcast or token.may_be_one))
            for size, want in zip(sizes, wanted, strict=True)
        ):
            c.sizes = bound
            return "shape"
        # A size that is 1 only to broadcast does not stand for its name.
        named += [
            (token.name if s == w else "1", s) for s, w in zip(sizes, wanted or sizes, strict=True)
        ]
    return named[missing:]


def draw(pattern: str, ranks: tuple[int, int], largest: int, c: Context) -> Shape:
    """Return a shape that fits `pattern`, and bind the names that were still open."""
    tokens = _tokens(pattern, c)
    rank, _ = _fixed_rank(tokens, c)
    spare = _draw_rank(max(ranks[0], rank), ranks[1], c.rng) - rank
    shape: list[int] = []
    for token in tokens:
        sizes = _known(token, c)
        if sizes is None:
            sizes = ()
            for _ in range(max(spare, 0) if token.is_run else 1):
                sizes += (draw_size([*shape, *sizes], largest, c.rng),)
            spare *= not token.is_run
            _bind(token, sizes, c)
        elif token.may_be_one:
            sizes = tuple(1 if c.rng.random() < 0.25 else size for size in sizes)
        shape += sizes
    return tuple(shape)


def _draw_rank(lowest: int, highest: int, rng: random.Random) -> int:
    ranks = range(lowest, max(lowest, min(highest, 5)) + 1)
    return rng.choices(ranks, [(1, 4, 7, 6, 3, 1)[min(rank, 5)] for rank in ranks])[0]


def draw_size(taken: Sequence[int], largest: int, rng: random.Random) -> int:
    """Favour sizes that differ from the others, since equal ones hide swapped axes."""
    room = MAX_DRAWN_ELEMENTS
    for size in taken:
        room //= max(size, 1)
    sizes = range(1, max(2, min(largest, room)) + 1)
    weights = [(0.5 if size == 1 else 1.0) * (0.3 if size in taken else 1.0) for size in sizes]
    return rng.choices(sizes, weights)[0]


def broadcast_variant(shape: Shape, rng: random.Random, may_grow: bool) -> Shape:
    """Return a shape that broadcasts to `shape`, or with it if it `may_grow`."""
    if rng.random() < 0.55:
        return shape
    sizes = [1 if rng.random() < 0.35 else size for size in shape]
    if may_grow:
        sizes = [
            rng.randint(1, 3) if old == 1 else new for old, new in zip(shape, sizes, strict=True)
        ]
        if rng.random() < 0.15 and len(shape) < 5:
            return (rng.randint(1, 3), *sizes)
    return tuple(sizes[rng.randint(0, len(sizes)) :] if rng.random() < 0.5 else sizes)


def misfits(shape: Shape, rng: random.Random) -> list[Shape]:
    """Return shapes that only just differ from `shape`."""
    shapes = [(*shape, 2), (2, *shape)]
    if shape:
        axis = rng.randrange(len(shape))
        for size in (shape[axis] + 1, shape[axis] + 2, max(shape[axis] - 1, 2)):
            shapes.append((*shape[:axis], size, *shape[axis + 1 :]))
        shapes.append(shape[:axis] + shape[axis + 1 :])
    return shapes
