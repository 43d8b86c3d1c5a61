"""Tensor domains for layers, which leave more unsaid about their input than ops do."""

from corpus.case import Value
from corpus.failure import Label
from fuzz.declaration import BOOL, Context, Domain, Either, T


class Data(T):
    """A layer's input. Layers document no dtypes, so an unlisted one is unknown, not invalid."""

    undocumented: tuple[str, ...] = ("dtype",)

    def judge(self, value: Value, c: Context) -> Label:
        label = super().judge(value, c)
        return Label("unknown", label.rule) if label.rule in self.undocumented else label


class AnyRank(Data):
    """An input whose other ranks are unknown too."""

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
