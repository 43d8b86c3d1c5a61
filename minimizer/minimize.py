"""The loop: apply passes until none of them finds anything simpler."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from corpus.encoding import canonical
from corpus.values import Case
from minimizer.order import complexity
from minimizer.passes import DATA_PASSES, RESUMING_PASSES, STRUCTURE_PASSES, Pass


@dataclass(frozen=True)
class Minimum:
    case: Case
    # False if time ran out, so that `case` is only the best so far.
    is_fixed_point: bool
    # Every case that satisfied the predicate, the original first.
    satisfying: tuple[Case, ...]
    tries: int


class _Search:
    def __init__(self, case: Case, predicate: Callable[[Case], bool], seconds: float) -> None:
        self.predicate = predicate
        self.deadline = time.monotonic() + seconds
        self.history, self.cost = [case], complexity(case)
        self.seen = {canonical(case)}
        self.tries = 0

    def improve(self, a_pass: Pass, start: int) -> int | None:
        """Take the first variant from `start` on that is simpler and satisfies the predicate."""
        for place, variant in islice(enumerate(a_pass(self.history[-1])), start, None):
            # The best only gets simpler, so what was turned down once need never be tried again.
            if (key := canonical(variant)) in self.seen:
                continue
            self.seen.add(key)
            if (cost := complexity(variant)) < self.cost:
                if time.monotonic() > self.deadline:
                    raise TimeoutError
                self.tries += 1
                if self.predicate(variant):
                    self.history.append(variant)
                    self.cost = cost
                    return place
        return None

    def exhaust(self, passes: Sequence[Pass]) -> bool:
        """Run `passes` to their common fixed point, and say whether anything changed."""
        start, idle, turns = len(self.history), 0, cycle(passes)
        while idle < len(passes):
            a_pass, before = next(turns), len(self.history)
            place = self.improve(a_pass, 0)
            while place is not None:
                place = self.improve(a_pass, place if a_pass in RESUMING_PASSES else 0)
            idle = idle + 1 if len(self.history) == before else 0
        return len(self.history) > start


def minimize(
    case: Case,
    predicate: Callable[[Case], bool],
    extra_passes: Sequence[Pass] = (),
    seconds: float = math.inf,
) -> Minimum:
    """Return the simplest case found that satisfies `predicate`, as `case` is taken to."""
    search, is_fixed_point = _Search(case, predicate, seconds), True
    try:
        search.exhaust([*STRUCTURE_PASSES, *extra_passes])
        while search.exhaust(DATA_PASSES) and search.exhaust([*STRUCTURE_PASSES, *extra_passes]):
            pass
    except TimeoutError:
        is_fixed_point = False
    return Minimum(search.history[-1], is_fixed_point, tuple(search.history), search.tries)
