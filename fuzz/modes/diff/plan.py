"""`kerasfuzz diff`: the targets that reach a change, two versions, and their differences."""

import random
import shutil
from collections.abc import Iterator
from dataclasses import replace

from corpus.program import Program
from fuzz.engine.engine import Plan
from fuzz.engine.jobs import Check
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers
from fuzz.modes.diff.aim import Aim, AimedState
from fuzz.modes.diff.changes import Change, modules_of
from fuzz.modes.diff.judge import VersionsJudge
from fuzz.modes.run import SearchOptions, for_search, start
from fuzz.targets.registry import Registry

# Calls drawn for each target whose signature has lost a parameter, or that is gone.
_DRAWS_FOR_A_REMOVAL = 12
# A difference that is not minimized is not listed, so the last ones get this much longer.
_OVERTIME_SECONDS = 15.0


def side(setup: Setup, changes: list[Change], backends: list[str]) -> Workers:
    """The base needs no edges, but tracing must not be what differs between the two."""
    return Workers(replace(for_search(setup), traced_modules=modules_of(changes)), backends)


def plan_diff(
    base: Workers, head: Workers, changes: list[Change], globs: list[str], search: SearchOptions
) -> Plan:
    """Start both sides, and empty the folder of the last comparison."""
    chosen = head.registry.select(globs)
    aim = Aim(changes, [head.registry[name].api for name in chosen], head.backends)
    start([base, head], aim.guides, search.jobs)
    shutil.rmtree(search.out / "diff", ignore_errors=True)
    files = {number: change.file for change in aim.changes for number in change.functions}
    judge, folder = VersionsJudge(head, base, files, aim.traced), search.out / "diff" / ".search"
    # The base may have none of the head's targets.
    in_base = [name for name in base.registry.select() if not globs or name in chosen]
    removals = _removals(in_base, base.registry, head.registry, random.Random(search.seed))
    checks = [Check(program, aim.guides[:1], ["errors"]) for program in removals]
    budget = search.seconds, search.executions
    state = AimedState(folder, aim)
    return Plan(judge, aim, state, folder, search.seed, *budget, checks, _OVERTIME_SECONDS)


def _removals(
    names: list[str], base: Registry, head: Registry, rng: random.Random
) -> Iterator[Program]:
    """The head's declarations cannot make a program that uses what only the base has."""
    for name in names:
        kept = head.catalog[name].parameters if name in head.catalog else None
        if kept is None or base[name].domains.keys() - kept.keys():
            calls = (base[name].generate(rng) for _ in range(_DRAWS_FOR_A_REMOVAL))
            uses = (c for c in calls if c and (not kept or c.arguments.keys() - kept.keys()))
            if call := next(uses, None):
                yield call.alone()
