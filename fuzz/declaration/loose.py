"""Tensor domains for the many APIs whose documentation leaves dtypes or ranks unsaid."""

from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Value
from kerasfuzz.fuzz.declaration.context import Context
from kerasfuzz.fuzz.declaration.domains import Domain, Either
from kerasfuzz.fuzz.declaration.tensors import BOOL, T


class Data(T):
    """A tensor for which a dtype that is not listed is unknown, not invalid."""

    undocumented: tuple[str, ...] = ("dtype",)

    def judge(self, value: Value, c: Context) -> Label:
        label = super().judge(value, c)
        return Label("unknown", label.aspect) if label.aspect in self.undocumented else label


class AnyRank(Data):
    """One whose other ranks are unknown too."""

    undocumented = ("dtype", "rank")


class Forms(Either):
    """Overlapping forms of one argument, which is invalid only if it is so in every form."""

    def judge(self, value: Value, c: Context) -> Label:
        label = super().judge(value, c)
        for option in self.options if label.validity == "invalid" else ():
            bound = dict(c.sizes)
            if (milder := option.judge(value, c)).validity == "unknown":
                return milder
            c.sizes = bound
        return label


def Mask(*patterns: str) -> Domain:
    return Data(*patterns, dtypes=BOOL)
