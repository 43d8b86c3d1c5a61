"""Which bug a script shows: it passes on the base commit, and fails with that one fix undone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from benchmarks.past_bugs.bugs import Bug

# Given some bugs and some scripts, it returns those that fail on a Keras with just these bugs.
Failing: TypeAlias = Callable[[Collection[Bug], Collection[Path]], set[Path]]


@dataclass(frozen=True)
class Judgement:
    # For every bug of the list, the scripts that show it.
    shown: dict[Bug, list[Path]]
    # These fail on the base commit too.
    live: list[Path]
    # These pass there, and no one bug was found to fail them.
    unexplained: list[Path]


def scripts_in(out: Path) -> list[Path]:
    """Return the script of every case that a finding holds, and not its regression test."""
    return sorted(x for x in out.glob("findings/*/**/*.py") if not x.name.startswith("test_"))


def _guesses(bugs: Sequence[Bug], scripts: list[Path], failing: Failing) -> dict[Bug, list[Path]]:
    """Number the bugs, and make a tree for each bit. A script's failures spell its bug's number."""
    numbered = dict(enumerate(bugs, 1))
    spelt: Counter[Path] = Counter()
    for bit in (1 << place for place in range(len(bugs).bit_length())):
        present = [bug for number, bug in numbered.items() if number & bit]
        spelt.update(dict.fromkeys(failing(present, scripts), bit))
    guesses = defaultdict(list)
    for script, number in spelt.items():
        if number in numbered:
            guesses[numbered[number]].append(script)
    return guesses


def judge(bugs: Sequence[Bug], scripts: Collection[Path], failing: Failing) -> Judgement:
    live = failing([], scripts)
    passing = sorted(set(scripts) - live)
    shown: dict[Bug, list[Path]] = {bug: [] for bug in bugs}
    for bug, guessed in _guesses(bugs, passing, failing).items():
        # A script that either of two bugs fails has spelt the number of a third.
        shown[bug] = sorted(failing([bug], guessed))
    return Judgement(shown, sorted(live), sorted(set(passing).difference(*shown.values())))
