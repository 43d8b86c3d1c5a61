"""The job that admits a program with new signal to the corpus, as syzkaller's triage job does.

It runs the program again to drop what is flaky, takes out what the rest does not need, and
watches the code that was new for hints.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from kerasfuzz.corpus.backends import by_cost
from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.failure import Outcome
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.traces import Trace
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.engine.jobs import probe_of
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.executor import meter
from kerasfuzz.fuzz.feedback.signal import Way, features_of, only_edges
from kerasfuzz.fuzz.oracles import judge as judging
from kerasfuzz.minimizer.minimize import minimize_by
from kerasfuzz.minimizer.passes import drop_arguments
from kerasfuzz.minimizer.steps import STEP_PASSES

# Sizes and data stay as they are: the mutants of a tensor of one 1 would show few faults.
_PASSES = (*STEP_PASSES, drop_arguments)


@dataclass(frozen=True)
class Entry:
    """What is known of a program in the corpus."""

    target: str
    # Those that it was the first to show, how it showed them, and the executions that took.
    features: Array
    ways: list[Way]
    cost: int
    is_admitted: bool = False
    # What watching it showed when it was admitted. That is not saved.
    trace: Trace = field(default_factory=Trace)

    @property
    def has_edges(self) -> bool:
        return bool(len(only_edges(self.features)))


class _Rerun:
    def __init__(self, judge: Judge, program: Program, ways: list[Way]) -> None:
        started = meter.executions()
        backends, oracles = (list(dict.fromkeys(each)) for each in zip(*ways, strict=True))
        self.workers, self.is_probe = judge.workers, not any(oracles)
        self.trial = judge.trial(program, backends)
        self.outcomes: dict[tuple[Script, str], Outcome] = {}
        if self.trial and self.is_probe:
            if probe := probe_of(self.trial, backends[0], backends):
                self.outcomes[probe] = judge.workers.probe(*probe)
        elif self.trial:
            judging.judge(self.trial, oracles, one_kind_a_backend=False)
            self.outcomes = self.trial.runner.outcomes
        self.cost = meter.executions() - started

    def shown(self, features: Array) -> Array:
        seen = [features_of(each, self.is_probe) for each in self.outcomes.values()]
        return np.asarray(features[np.isin(features, np.concatenate([features[:0], *seen]))])

    def watched(self, features: Array, functions: Collection[int]) -> Trace:
        """Watch the script that shows the most of `features`."""
        shown = {k: np.isin(features, features_of(x, True)).sum() for k, x in self.outcomes.items()}
        return self.workers.watch(*max(shown, key=lambda x: shown[x]), functions, self.is_probe)


def admit(
    judge: Judge,
    program: Program,
    entry: Entry,
    functions: Collection[int],
    backends: Sequence[str],
) -> tuple[Program, Entry] | None:
    """Return the program as it is to be stored, or None if none of its signal repeats."""
    allowance, cheapest = meter.Allowance(tuning.ADMITTING_EXECUTIONS), by_cost(backends)[0]
    # Most code is shared, so the cheapest backend can often stand in for the one that was seen.
    elsewhere = list(dict.fromkeys(x._replace(backend=cheapest) for x in entry.ways))
    ways, best = elsewhere, _Rerun(judge, program, elsewhere)
    if elsewhere != entry.ways and len(best.shown(entry.features)) < len(entry.features):
        ways, best = entry.ways, _Rerun(judge, program, entry.ways)
    if not (first := best.trial) or not len(features := best.shown(entry.features)):
        return None

    def keeps_its_signal(variant: Program) -> bool:
        nonlocal best
        # A load without its model only raises, and so would each of its mutants.
        is_whole = entry.target in variant.names and (variant.models or not variant.model_steps)
        trial = judge.trial(variant, first.backends) if is_whole else None
        if not trial or trial.declared_label != first.declared_label:
            return False
        rerun = _Rerun(judge, variant, ways)
        is_kept = len(rerun.shown(features)) == len(features)
        best = rerun if is_kept else best
        return is_kept

    smallest = minimize_by(first.program, keeps_its_signal, _PASSES, allowance.is_left).program
    trace = best.watched(features, functions) if entry.has_edges else Trace()
    return smallest, Entry(entry.target, features, ways, best.cost, True, trace)
