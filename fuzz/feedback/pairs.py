"""What makes a program new before it is run: pairs of its calls' argument classes."""

import itertools
import zlib
from dataclasses import dataclass, field

import numpy as np

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import Array, array
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.traits import call_traits, structure_traits
from kerasfuzz.corpus.values import tensors

# Pairs are hashed into a table of this size for each target, so memory stays flat all night.
_PAIR_SLOTS = 1 << 14


def _has_equal_operands(call: Call) -> bool:
    filled = [x for x in tensors(call).values() if x.is_float and x.fill]
    return len({array(x).tobytes() for x in filled}) < len(filled)


def classes(call: Call, program: Program | None = None) -> list[int]:
    """Return a number for each argument class of a call, and for each trait of its program."""
    names = {"", *(" ".join((name, *trait)) for name, trait in call_traits(call))}
    names |= set(map(str, structure_traits(program))) if program else set()
    names |= {"equal operands"} if _has_equal_operands(call) else set()
    # Traits leave out what does not tell causes apart. For coverage it counts.
    names |= {f"{at[1]} {x.dtype}" for at, x in tensors(call).items()}
    names |= {f"{name} is 1" for name, x in call.arguments.items() if type(x) is int and x == 1}
    return sorted(zlib.crc32(each.encode()) for each in names)


def paired_with(name: str, numbers: list[int]) -> Array:
    """Return the slots of these classes, each paired with a broken rule or an oracle."""
    return np.asarray((zlib.crc32(name.encode()) ^ np.array(numbers, np.int64)) % _PAIR_SLOTS)


def pairs(numbers: list[int], label: Label) -> Array:
    """Return the slots of these argument classes, and of each pair of them."""
    if label.validity == "invalid":  # What else such a call holds hardly matters.
        return paired_with(label.rule, numbers)
    both = itertools.combinations_with_replacement(numbers, 2)
    return np.array([(a * 40503 ^ b) % _PAIR_SLOTS for a, b in both], np.int64)


@dataclass
class Seen:
    """By target, the pairs of argument classes really run."""

    pairs: dict[str, Array] = field(default_factory=dict)

    def table(self, target: str) -> Array:
        if target not in self.pairs:
            self.pairs[target] = np.zeros(_PAIR_SLOTS, bool)
        return self.pairs[target]

    def count_new_pairs(self, target: str, slots: Array) -> int:
        return len(slots) - int(np.count_nonzero(self.table(target)[slots]))

    def add_pairs(self, target: str, slots: Array) -> None:
        self.table(target)[slots] = True
