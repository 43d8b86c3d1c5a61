"""Coverage as a signal: edges with bucketed hit counts, and how rare each has been.

A *feature* is one number: an edge, with a bucket in its low bits. Bucket 0 says that the edge was
taken at all, and bucket n that it was taken from 2**n to 2**(n + 1) - 1 times.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.failure import Outcome
from kerasfuzz.fuzz.executor.protocol import FUNCTION_BITS, ORDINAL_BITS

_BUCKET_BITS = 3
_LAST_BUCKET = (1 << _BUCKET_BITS) - 1


def _nothing() -> Array:
    return np.zeros(0, np.int64)


def features_of(outcome: Outcome, with_counts: bool) -> Array:
    edges, counts = outcome.hits
    taken = edges << _BUCKET_BITS
    if not with_counts:
        return np.asarray(taken)
    buckets = np.minimum(np.log2(counts).astype(np.int64), _LAST_BUCKET)
    return np.concatenate([taken, (taken | buckets)[buckets > 0]])


def only_edges(features: Array) -> Array:
    return np.asarray(features[features & _LAST_BUCKET == 0])


def edges_of(features: Array) -> Array:
    return only_edges(features) >> _BUCKET_BITS


def functions_of(features: Array) -> Array:
    return features >> (_BUCKET_BITS + ORDINAL_BITS)


def modules_of(features: Array) -> Array:
    return functions_of(features) >> FUNCTION_BITS


class Way(NamedTuple):
    """How a program was run: by one of the oracles, or else as a probe."""

    backend: str
    oracle: str = ""


@dataclass(frozen=True)
class Signal:
    """The features that a program showed, each with the first way of running it that did."""

    features: Array = field(default_factory=_nothing)
    origins: Array = field(default_factory=_nothing)
    ways: tuple[Way, ...] = ()

    @classmethod
    def of(cls, shown: Mapping[Way, list[Array]]) -> Self:
        parts = [np.concatenate(each) for each in shown.values()]
        features, firsts = np.unique(np.concatenate([_nothing(), *parts]), return_index=True)
        ends = np.cumsum([len(part) for part in parts])
        return cls(features, np.searchsorted(ends, firsts, "right").astype(np.uint16), tuple(shown))

    def ways_to(self, features: Array) -> list[Way]:
        origins = self.origins[np.searchsorted(self.features, features)]
        return [self.ways[index] for index in np.unique(origins)]


@dataclass
class Coverage:
    """Every feature seen so far, in order, and how many programs have shown each."""

    features: Array = field(default_factory=_nothing)
    counts: Array = field(default_factory=_nothing)

    def __post_init__(self) -> None:
        self.edge_count = len(only_edges(self.features))

    def has(self, features: Array) -> Array:
        places = np.searchsorted(self.features, features)
        is_known = places < len(self.features)
        is_known[is_known] = self.features[places[is_known]] == features[is_known]
        return np.asarray(is_known)

    def add(self, features: Array) -> Array:
        """Count one program's features, which are in order. Return those that are new."""
        places, is_known = np.searchsorted(self.features, features), self.has(features)
        self.counts[places[is_known]] += 1
        if len(new := features[~is_known]):
            self.features = np.insert(self.features, places[~is_known], new)
            self.counts = np.insert(self.counts, places[~is_known], 1)
            self.edge_count += len(only_edges(new))
        return np.asarray(new)

    def rarity(self, features: Array) -> float:
        """Return 1 if no other program has shown one of these, and 0.1 if a hundred have each."""
        return float(self.counts[np.searchsorted(self.features, features)].min() ** -0.5)
