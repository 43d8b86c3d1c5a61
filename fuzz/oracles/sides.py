"""A side is a script and what is looked at in it. A look is the judge's view of one backend."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import Leaf, Outcome
from kerasfuzz.corpus.models import model_script
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer, render_forward
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.oracles.trial import Trial

Leaves: TypeAlias = list[Leaf]
# A way of running a program.
Way: TypeAlias = Callable[[Program], Script]


@dataclass(frozen=True)
class Side:
    script: Script
    variable: str = "y"
    # It writes the same for a program with other data, which is how rounding is measured.
    way: Way | None = None
    # What to compare in the place of the variable itself.
    view: Callable[[Leaves], Leaves] = list

    @cached_property
    def run(self) -> Script:
        """Workers leave out the stage "expected", whose result the trial has. A repro runs it."""
        returns = self.script.returns or ("actual", "expected", self.variable)
        return replace(self.script.without("expected"), returns=tuple(dict.fromkeys(returns)))


def plain(trial: Trial, variable: str = "y") -> Side:
    return Side(trial.script, variable, lambda x: render_forward(x, trial.catalog).script("y"))


def with_models(trial: Trial, program: Program, muted: frozenset[str] = frozenset()) -> Side:
    def way(variant: Program) -> Script:
        return model_script(variant, trial.catalog, muted)

    return Side(
        trial.whole_script if program is trial.program and not muted else way(program), "y", way
    )


def shown(trial: Trial) -> Script:
    """Return the plain script for a repro, which needs a symbolic call only to build layers."""
    return trial.script if trial.has_layers else trial.script.without("symbolic")


def with_expected(trial: Trial) -> Writer:
    """Start a script whose `expected` is the program's own result."""
    writer = trial.built()
    writer.run("expected", stage="expected")
    return writer


def with_new_objects(writer: Writer, program: Program | None = None) -> Writer:
    """Go on with the script on objects of its own, made and built."""
    other = writer.over(program, "other")
    other.construct()
    other.build()
    return other


@dataclass(frozen=True)
class Look:
    trial: Trial
    backend: Backend
    # With it, a relation may sample what it would otherwise try in full.
    rng: random.Random | None = None

    def outcome(self, side: Side) -> Outcome:
        return self.trial.runner.run(side.run, self.backend)

    def __call__(self, side: Side) -> Leaves:
        """Return nothing if it raises."""
        outcome = self.outcome(side)
        return [] if outcome.error else side.view(outcome.values.get(side.variable, []))

    def skip(self, reason: str) -> None:
        self.trial.log.skipped.add((self.trial.runner.oracle, reason))

    def excuse(self, rule: str) -> None:
        self.trial.log.excused.add((rule, self.backend))
