"""`kerasfuzz run`: every target, the installed backends, every oracle."""

from dataclasses import dataclass, replace
from pathlib import Path

from corpus.store import SEEDS, Store
from fuzz.engine.engine import Plan
from fuzz.engine.judge import Judge
from fuzz.engine.schedule import Schedule
from fuzz.engine.state import State
from fuzz.executor.backends import checked, installed_built_ins
from fuzz.executor.catalogs import fingerprint
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers


@dataclass(frozen=True)
class Search:
    """What `run`, `check` and `diff` are all told."""

    out: Path
    seed: int
    seconds: float
    executions: float
    jobs: int


def for_search(setup: Setup) -> Setup:
    return replace(setup, traces_edges=True, preloads=True)


def checking_backends(guides: list[str], against: list[str] | None) -> list[str]:
    others = installed_built_ins() if against is None else checked(against)
    # Against itself, a backend runs a second time under the name of its device.
    is_itself = against and others == guides and len(guides) == 1 and ":" not in guides[0]
    return list(dict.fromkeys([*guides, *([f"{guides[0]}:cpu"] if is_itself else others)]))


def plan_run(
    workers: Workers,
    search: Search,
    guides: list[str],
    globs: list[str],
    uses_seeds: bool = True,
    guided: bool = True,
) -> Plan:
    registry = workers.registry
    breadths = {name: registry[name].breadth for name in registry.select(globs)}
    state = State(
        search.out, fingerprint(workers.setup), Store(SEEDS) if uses_seeds else None, guided
    )
    schedule = Schedule(breadths, guides, workers.backends)
    return Plan(
        Judge(workers), schedule, state, search.out, search.seed, search.seconds, search.executions
    )
