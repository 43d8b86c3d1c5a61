"""`kerasfuzz run`: every target, the installed backends, every oracle."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from kerasfuzz.corpus.store import Seeds, Store
from kerasfuzz.fuzz.engine.engine import Plan
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.schedule import Schedule
from kerasfuzz.fuzz.engine.state import State
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.backends import checked, installed_built_ins
from kerasfuzz.fuzz.executor.catalogs import fingerprint
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.docstrings import documented_cases

# A generated case that needs more has blown up a compiler, and would set the night's peak.
_GROWTH_OF_A_TINY_CASE = 600 << 20
# A hang is waited for several times before it is filed, and the slowest sound call takes 1.
_SECONDS_OF_A_TINY_CALL = 4.0
# Enough for a failure that the last check has found, and within what a run may overstay.
_OVERTIME_SECONDS = 8.0


@dataclass(frozen=True)
class SearchOptions:
    """What `run`, `check` and `diff` are all told."""

    out: Path
    seed: int
    seconds: float
    executions: float
    jobs: int


def for_search(setup: Setup) -> Setup:
    return replace(setup, traces_edges=True, preloads=True, growth=_GROWTH_OF_A_TINY_CASE)


def for_a_campaign(setup: Setup) -> Setup:
    return replace(for_search(setup), call_seconds=_SECONDS_OF_A_TINY_CALL)


def start(sides: Sequence[Workers], backends: Sequence[str], jobs: int) -> None:
    """Start the workers before the engine does, so that their start is not part of `--time`."""
    with ThreadPoolExecutor(jobs) as threads:
        for started in [threads.submit(side.handshake, b) for b in backends for side in sides]:
            started.result()


def why_inconclusive(tally: Tally) -> str:
    """Return why a search that has filed nothing is still no sign of health, if it is none."""
    if not tally.counts["checks"]:
        return "nothing ran: the time was up before the first case was checked"
    is_lost = tally.counts["failures"] and tally.counts["tool errors"]
    return "a failure may have been lost to an error in kerasfuzz itself" if is_lost else ""


def checking_backends(guides: list[str], against: list[str] | None) -> list[str]:
    others = installed_built_ins() if against is None else checked(against)
    # Against itself, a backend runs a second time under the name of its device.
    is_itself = against == guides and len(guides) == 1 and ":" not in guides[0]
    return list(dict.fromkeys([*guides, *([f"{guides[0]}:cpu"] if is_itself else others)]))


def seed_with_examples(workers: Workers, globs: list[str], out: Path, of_all: bool) -> int:
    """Store the calls in Keras's docstrings, and return how many are new.

    An API with no declaration always gets them, since only they are known to be valid.
    """
    store, targets = (
        Store(out / "corpus"),
        map(workers.registry.__getitem__, workers.registry.select(globs)),
    )
    chosen = (x.api for x in targets if of_all or (x.is_guessed and not store.paths(x.name)))
    apis = [api for api in chosen if api.family != "user" and not api.needs_a_model]
    return sum(map(store.add, documented_cases(apis, workers)))


def plan_run(
    workers: Workers,
    search: SearchOptions,
    guides: list[str],
    globs: list[str],
    uses_seeds: bool = True,
    guided: bool = True,
) -> Plan:
    registry = workers.registry
    breadths = {name: registry[name].breadth for name in registry.select(globs)}
    seeds, budget = Seeds() if uses_seeds else None, (search.seconds, search.executions)
    state = State(search.out, fingerprint(workers.setup), seeds, guided)
    apis = {name: registry[name].api for name in breadths}
    schedule = Schedule(breadths, guides, workers.backends, apis=apis)
    return Plan(Judge(workers), schedule, state, search.out, search.seed, *budget)


def judging_all(plan: Plan) -> Plan:
    """Return the plan for a run whose exit status says that nothing is new."""
    return replace(plan, judges_all=True, overtime=_OVERTIME_SECONDS)
