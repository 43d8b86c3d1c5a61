"""`kerasfuzz diff`: the targets that reach a change, two versions, and their differences."""

import random
from collections.abc import Iterator
from dataclasses import replace

from kerasfuzz.corpus.index import read_index
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.store import Seeds, Store
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.engine.engine import Plan
from kerasfuzz.fuzz.engine.jobs import Check
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.diff.aim import Aim, applies
from kerasfuzz.fuzz.modes.diff.changes import Change, modules_of, with_callers
from kerasfuzz.fuzz.modes.diff.judge import VersionsJudge
from kerasfuzz.fuzz.modes.diff.listing import SEARCH, clear
from kerasfuzz.fuzz.modes.diff.state import AimedState
from kerasfuzz.fuzz.modes.run import SearchOptions, for_search, start
from kerasfuzz.fuzz.oracles.table import oracles_to_reach
from kerasfuzz.fuzz.targets.registry import Registry

# Calls drawn for each target whose signature has lost a parameter, or that is gone.
_DRAWS_FOR_A_REMOVAL = 12
# With more changes than this, looking for their callers takes too long, and few are needed.
_FEW_CHANGES = 40
# The comparison starts with at most this many indexed entries. The rest only guide the visits.
_MOST_INDEXED = 30
# A difference that is not minimized is not listed, so the last ones get this much longer.
_OVERTIME_SECONDS = 15.0


def side(setup: Setup, changes: list[Change], backends: list[str]) -> Workers:
    """The base needs no edges, but tracing must not be what differs between the two."""
    return Workers(replace(for_search(setup), traced_modules=modules_of(changes)), backends)


def plan_diff(
    base: Workers, head: Workers, changes: list[Change], globs: list[str], search: SearchOptions
) -> Plan:
    """Start both sides, and clear the last comparison away."""
    chosen = head.registry.select(globs)
    if len(changes) <= _FEW_CHANGES:
        changes = with_callers(changes, keras_folder(head.setup))
    aim = Aim(changes, [head.registry[name].api for name in chosen], head.backends)
    start([base, head], aim.guides, search.jobs)
    clear(search.out / "diff")
    changed = frozenset(number for change in aim.changes for number in change.functions)
    judge, folder = VersionsJudge(head, base, changed, aim.traced), search.out / "diff" / SEARCH
    # The base may have none of the head's targets.
    in_base = [name for name in base.registry.select() if not globs or name in chosen]
    removals = _removals(in_base, base.registry, head.registry, random.Random(search.seed))
    checks = [Check(program, aim.guides[:1], ["errors"]) for program in removals]
    checks += _indexed(aim, [Seeds(), Store(search.out / "corpus")])
    budget = search.seconds, search.executions
    state = AimedState(folder, aim)
    return Plan(judge, aim, state, folder, search.seed, *budget, checks, _OVERTIME_SECONDS)


def _indexed(aim: Aim, stores: list[Store]) -> list[Check]:
    """Return checks of the smallest entries that reach each change, or else one of its callers."""
    indexes, turns = [(store, read_index(store.folder)) for store in stores], []
    for change in aim.changes:
        backend = next(each for each in aim.guides if applies(change, each))
        is_indexed = any(change.functions & index.keys() for _, index in indexes)
        found = [
            (path, target, function)
            for store, index in indexes
            for function in sorted(change.functions if is_indexed else change.callers)
            for path in index.get(function, ())
            if (target := store.target_of(path)) in aim.breadths and target
        ]
        # A difference is best shown by the API whose own code has changed.
        owner = f".{change.name.partition('.')[0]}"
        found.sort(key=lambda each: (not each[1].endswith(owner), each[0].stat().st_size))
        for turn, (path, target, function) in enumerate(found):
            aim.hear(target, function)
            turns.append((turn, path, target, backend))
    # Each change has one entry compared before any has a second.
    chosen = list(dict.fromkeys(each[1:] for each in sorted(turns)))[:_MOST_INDEXED]
    return [
        Check(program := read_case(path), [backend], oracles_to_reach(program), target=target)
        for path, target, backend in chosen
    ]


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
