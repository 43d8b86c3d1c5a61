"""A loss that is not finite: where that begins, and a script that fails on it."""

import ast
from dataclasses import replace

from kerasfuzz.corpus.training import SCORING
from kerasfuzz.fuzz.executor.attempts import NotFinite
from kerasfuzz.fuzz.modes.scripts.survey import Sighting, on_every_side, with_a_witness
from kerasfuzz.minimizer.source.syntax import callee, calls, statement_at

_CHECK = """\
import numpy as np
def finite(result):
    logs = getattr(result, "history", result)
    losses = logs["loss"] if isinstance(logs, dict) else logs
    assert np.isfinite(losses).all(), "the loss is not finite"
    return result
"""
# Eager steps, each looked at, take this many times as long as compiled ones.
_SLOWER, _LEAST_SECONDS = 10, 60.0


def located(sighting: Sighting) -> NotFinite | None:
    side, seconds = replace(sighting.side, way="located"), _SLOWER * sighting.result.seconds
    source, bench = sighting.source, sighting.bench
    return bench.run(source, side, sighting.seed, max(seconds, _LEAST_SECONDS)).not_finite


def in_words(place: NotFinite) -> str:
    source = f"`{place.function}` in {place.owner}" if place.function else place.owner
    if place.what == "the data":
        return f"at step {place.step}, what is given to {source} is already not finite"
    return f"at step {place.step}, {place.what} first stops being finite at {source}"


def with_a_check(sighting: Sighting) -> Sighting | None:
    """Have the script assert that its loss is finite. None if no call of Keras returns that."""
    line, tree = sighting.result.diverged, ast.parse(sighting.source)
    statement = line and sighting.bench.script.holds(line) and statement_at(tree, line.line)
    for call in (x for x in calls(statement or ast.Pass()) if callee(x) in SCORING):
        inner = ast.Call(call.func, call.args, call.keywords)
        call.func, call.args, call.keywords = ast.Name("finite"), [inner], []
        source = _CHECK + ast.unparse(tree)
        if (result := sighting.bench.run(source, sighting.side, sighting.seed)).ending:
            failing = replace(sighting, source=source, results={sighting.side: result})
            return with_a_witness(on_every_side(failing))
        break
    return None
