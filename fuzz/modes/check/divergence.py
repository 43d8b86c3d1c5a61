"""Finds the first layer inside a model at which two backends part."""

import math
from collections.abc import Sequence

from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.oracles import comparison
from kerasfuzz.fuzz.oracles.comparison import difference
from kerasfuzz.fuzz.oracles.trial import Trial

# Starts the note that names it.
FIRST = "The first layer to differ is "

TAP = """\
taps, entered = {{}}, []

def tap(part, call):
    def tapped(*args, **kwargs):
        entered.append(f"{{part.name}} ({{type(part).__name__}})")
        result = call(*args, **kwargs)
        taps[f"{{len(taps):06}} {{entered.pop()}}"] = result
        return result

    return tapped

for part in {model}._flatten_layers(include_self=False):
    object.__setattr__(part, "call", tap(part, part.call))"""
# Rounding grows from layer to layer. A fault brings at once a good part of the last difference.
_SHARE = 0.01


def _tapped(trial: Trial) -> Script:
    writer = trial.writer()
    writer.construct()
    writer.call_symbolically()
    writer.set_weights()
    writer.add("call", TAP.format(model=writer.subject))
    writer.run("y")
    return writer.script("taps", "entered", traceable=False)


def relative_difference(actual: Leaf, expected: Leaf) -> float:
    """Return how far two results are apart for their size, which is at most 1."""
    if actual.shape != expected.shape or "string" in (actual.dtype, expected.dtype):
        return float(bool(difference([actual], [expected])))
    apart = float(comparison.gaps(actual, expected).max(initial=0))
    return (
        apart and apart / max(comparison.scale(expected.numbers), apart)
        if apart < math.inf
        else 1.0
    )


def gap(actual: Leaf, expected: Leaf) -> float:
    """Return that difference, or 0 if it is only rounding."""
    return relative_difference(actual, expected) if difference([actual], [expected]) else 0.0


def first_of(gaps: Sequence[float]) -> int | None:
    return next((i for i, each in enumerate(gaps) if each and each >= _SHARE * max(gaps)), None)


def layer_of(tap: Leaf) -> str:
    """Return the name and the class of the layer that gave it."""
    return tap.path.partition(" ")[2].rpartition(")")[0] + ")"


def first_to_differ(trial: Trial, failure: Failure) -> str | None:
    """Return the note for a model that raises, or gives other values, on only some backends."""
    faulty = failure.backends[0]
    others = [each for each in trial.answering if each != faulty]
    others.sort(key=lambda each: each in failure.backends)
    if not others or failure.oracle not in ("errors", "values"):
        return None
    script = _tapped(trial)
    actual, expected = (trial.runner.run(script, each).values for each in (faulty, others[0]))
    if entered := actual.get("entered"):
        return f"{FIRST}{entered[-1].data}, which raises."
    pairs = list(zip(actual.get("taps", ()), expected.get("taps", ()), strict=False))
    gaps = [gap(*pair) for pair in pairs]
    if (index := first_of(gaps)) is None:
        return None
    return f"{FIRST}{layer_of(pairs[index][0])}, between {faulty} and {others[0]}."
