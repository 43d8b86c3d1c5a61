"""One try of a user's script: what is asked of the fork that runs it, and what that answers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from kerasfuzz.corpus.api import Site
from kerasfuzz.fuzz.executor.tape import Ending, Item
from kerasfuzz.minimizer.source.passes import Held

# "perfect files": loading gives back the very model that was saved.
# "perfect clones": a clone is its model again, but not compiled.
# "recorded": its calls are noted. "located": it runs eagerly, until a value is not finite.
Way: TypeAlias = Literal["plain", "perfect files", "perfect clones", "recorded", "located"]


@dataclass(frozen=True)
class Attempt:
    source: str
    # Where the user has it, and works, and keeps what Keras downloads.
    file: Path
    folder: Path
    keras_home: Path
    arguments: tuple[str, ...]
    seed: int
    seconds: float
    way: Way = "plain"


@dataclass(frozen=True)
class NotFinite:
    """The first place at which a number stops being finite."""

    what: Literal["the data", "a value", "a gradient", "a weight"]
    # Counts the updates of weights, from 1.
    step: int
    # The layer or loss, and the function in it.
    owner: str
    function: str
    line: Site
    # Whether the script's own code computes it, and not one of Keras's layers or losses.
    is_own: bool


@dataclass(frozen=True)
class Result:
    # None if it ends well.
    ending: Ending | None = None
    seconds: float = 0.0
    # The user's files that it has read, and those that it would have changed.
    read: frozenset[str] = frozenset()
    touched: frozenset[str] = frozenset()
    # Whether it tried something that no try may do.
    was_refused: bool = False
    arrays: tuple[Held, ...] = ()
    # The call whose loss was not finite. It has no line if only some weights show that.
    diverged: Site | None = None
    not_finite: NotFinite | None = None
    tape: tuple[Item, ...] = ()
    # What it has imported that the next try need not.
    modules: tuple[str, ...] = ()
