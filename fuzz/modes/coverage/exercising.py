"""Runs corpus entries for the code that they reach. What the oracles say of them is ignored."""

from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError, ToolError
from corpus.program import Program
from fuzz.executor.workers import Workers, WorkersClosed
from fuzz.oracles.table import CHEAP_ORACLES, apply_oracles
from fuzz.oracles.trial import Trial

# The config round trip is the cheapest of the costly oracles, and the only way into `get_config`.
_ON_EVERY_CASE = (*CHEAP_ORACLES, "config")
# These reach much the same code of a target whatever the case, so a few cases a target will do.
# The other costly oracles run the same Keras code again, under a compiler or a gradient tape.
_ON_A_FEW_CASES = ("saved_model", "training")


@dataclass(frozen=True)
class Exercised:
    path: Path
    edges: frozenset[int] = frozenset()
    # Why it did not run to the end, if it did not.
    problem: str = ""


def exercise(
    workers: Workers, entries: Mapping[Path, Program], threads: Executor, thorough_a_target: int = 0
) -> Iterator[Exercised]:
    """Run each entry on each backend. The first few of a target also get the slower oracles."""
    turns: Counter[tuple[str, bool]] = Counter()
    oracles = {}
    for path, case in entries.items():
        group = case.target, bool(case.model_steps)
        turns[group] += 1
        oracles[path] = _ON_EVERY_CASE + _ON_A_FEW_CASES * (turns[group] <= thorough_a_target)

    def run(path: Path) -> Exercised:
        workers.warm_up()
        trial = Trial(workers, entries[path], workers.backends)
        try:
            apply_oracles(trial, oracles[path], one_kind_a_backend=False)
        except (InputError, ToolError, WorkersClosed):
            raise
        except Exception as error:  # One odd entry need not cost the other thousands.
            return Exercised(path, problem=f"an error in kerasfuzz itself: {error!r}")
        return Exercised(path, frozenset(trial.edges))

    return threads.map(run, entries)
