"""Finds the first layer inside a model at which two backends part."""

import numpy as np

from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.oracles.comparison import difference
from kerasfuzz.fuzz.oracles.trial import Trial

# Starts the note that names it.
FIRST = "The first layer to differ is "

_TAP = """\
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
    writer.add("call", _TAP.format(model=writer.subject))
    writer.run("y")
    return writer.script("taps", "entered", traceable=False)


def _gap(actual: Leaf, expected: Leaf) -> float:
    """Return how far two results are apart for their size, or 0 if that is only rounding."""
    if not difference([actual], [expected]):
        return 0.0
    if actual.shape != expected.shape or "string" in (actual.dtype, expected.dtype):
        return 1.0
    with np.errstate(all="ignore"):
        gap = np.abs(actual.numbers - expected.numbers).max() / np.abs(expected.numbers).max()
    return float(min(gap, 1)) if np.isfinite(gap) else 1.0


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
    gaps = [_gap(*pair) for pair in pairs]
    for (leaf, _), gap in zip(pairs, gaps, strict=True):
        if gap and gap >= _SHARE * max(gaps):
            name = leaf.path.partition(" ")[2].rpartition(")")[0]
            return f"{FIRST}{name}), between {faulty} and {others[0]}."
    return None
