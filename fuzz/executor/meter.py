"""Counts executions, so that budgets do not depend on the clock."""

import math
import threading
import time
from dataclasses import dataclass, field

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.training import ENTRY_POINTS

# A probe computes nothing on a costly backend, so it counts for no more than this.
_PROBE_WEIGHT = 2
# A script that only makes, calls or saves a model costs this many plain ones.
_MODEL_FACTOR = 4
# Any other costs in proportion to the code that it runs: a recurrent layer as much as four ops.
_EDGES_OF_A_PLAIN_CALL = 250
# A new interpreter has nothing cached.
REPRO_EXECUTIONS = 60

_this_thread = threading.local()


def charge(script: Script, backend: str, edges: int, is_probe: bool) -> None:
    weight = Backend(backend).cost
    has_a_model = not script.traceable and any(s.stage == "model" for s in script.statements)
    entries = sum(each.stage in ENTRY_POINTS for each in script.statements)
    length = _MODEL_FACTOR if has_a_model else max(1, round(edges / _EDGES_OF_A_PLAIN_CALL))
    plain = (min(weight, _PROBE_WEIGHT) if is_probe else weight) * length
    add(Backend(backend).cost_of_an_entry * entries if has_a_model and entries else plain)


def add(count: int) -> None:
    _this_thread.executions = executions() + count


def executions() -> int:
    """Return how many this thread has run."""
    return getattr(_this_thread, "executions", 0)


@dataclass(frozen=True)
class Allowance:
    """So many executions on this thread from now on. The clock is only a backstop."""

    executions: float = math.inf
    seconds: float = math.inf
    _start: tuple[int, float] = field(default_factory=lambda: (executions(), time.monotonic()))

    def is_left(self) -> bool:
        count, clock = self._start
        return executions() - count < self.executions and time.monotonic() - clock < self.seconds
