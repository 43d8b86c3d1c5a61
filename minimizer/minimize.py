"""The loop: apply passes until none of them finds anything simpler."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.results import ResultsOf
from kerasfuzz.minimizer.models import MODEL_PASSES
from kerasfuzz.minimizer.order import complexity
from kerasfuzz.minimizer.passes import DATA_PASSES, RESUMING_PASSES, STRUCTURE_PASSES, Pass
from kerasfuzz.minimizer.steps import STEP_PASSES, replace_results


@dataclass(frozen=True)
class Minimum:
    program: Program
    # False if the budget ran out, so that `program` is only the best so far.
    is_fixed_point: bool
    # Every program that satisfied the predicate, the original first.
    satisfying: tuple[Program, ...]
    tries: int


class _BudgetSpent(Exception):
    pass


class _Minimizer:
    def __init__(
        self, program: Program, predicate: Callable[[Program], bool], may_go_on: Callable[[], bool]
    ) -> None:
        self.predicate, self.may_go_on = predicate, may_go_on
        self.history, self.cost = [program], complexity(program)
        # By file: a tensor with a step of its own and one written in place may share theirs.
        self.verdicts = {canonical(program): True}

    def improve(self, a_pass: Pass, start: int) -> int | None:
        """Take the first variant from `start` on that is simpler and satisfies the predicate."""
        for place, variant in islice(enumerate(a_pass(self.history[-1])), start, None):
            key = canonical(variant)
            if self.verdicts.get(key, True) and (cost := complexity(variant)) < self.cost:
                if key not in self.verdicts:
                    if not self.may_go_on():
                        raise _BudgetSpent
                    self.verdicts[key] = self.predicate(variant)
                if self.verdicts[key]:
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
    program: Program,
    predicate: Callable[[Program], bool],
    extra_passes: Sequence[Pass] = (),
    may_go_on: Callable[[], bool] = lambda: True,
    results_of: ResultsOf | None = None,
) -> Minimum:
    """Return the simplest program found that satisfies `predicate`, as `program` is taken to."""
    on_steps = [*MODEL_PASSES, *STEP_PASSES, *([replace_results(results_of)] if results_of else [])]
    on_structure = [*on_steps, *STRUCTURE_PASSES, *extra_passes]
    return minimize_by(program, predicate, on_structure, may_go_on, DATA_PASSES)


def minimize_by(
    program: Program,
    predicate: Callable[[Program], bool],
    passes: Sequence[Pass],
    may_go_on: Callable[[], bool],
    later_passes: Sequence[Pass] = (),
) -> Minimum:
    """Use only these passes. The later ones have their turn whenever the others are exhausted."""
    minimizer, is_fixed_point = _Minimizer(program, predicate, may_go_on), True
    try:
        minimizer.exhaust(passes)
        while minimizer.exhaust(later_passes) and minimizer.exhaust(passes):
            pass
    except _BudgetSpent:
        is_fixed_point = False
    history, tries = minimizer.history, len(minimizer.verdicts) - 1
    return Minimum(history[-1], is_fixed_point, tuple(history), tries)
