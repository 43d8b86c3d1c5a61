"""What an oracle is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from kerasfuzz.fuzz.oracles.relations import Relation
from kerasfuzz.fuzz.oracles.trial import Trial

VALID = ("valid",)
NOT_INVALID = ("valid", "unknown")
ANY = ("valid", "unknown", "invalid")


@dataclass(frozen=True)
class Skip:
    """The program is of the kind that an oracle is for, and yet cannot be judged."""

    reason: str


Relations: TypeAlias = Iterable[Relation | Skip]


@dataclass(frozen=True)
class Oracle:
    # On each backend, the first of them to be broken counts.
    relations: Callable[[Trial], Relations]
    # What `kerasfuzz check` calls the property that it tests.
    property: str = "equivalent calls"
    validities: tuple[str, ...] = VALID
    # A costly oracle gets this share of a campaign's programs that have a class of argument that
    # it has not met. The shares follow the findings for the cost.
    chance: float | None = None
    # Whether it is for a program's models, and so gets every program that has one.
    is_of_models: bool = False
    # Whether it needs little more than the plain result, and may well turn on special values.
    is_of_the_data: bool = False
    # How many of its relations a campaign tries before it takes the others to hold too.
    sampled: int | None = None
    # False if only a case that a user brings is put to it.
    is_searched: bool = True
    # False if the plain result is still to be trusted on a backend on which it fails.
    spoils: bool = True
    # The usual fix in the user's code, where that of its property would be too vague.
    fix: str = ""


def oracle(*arguments: Any, **options: Any) -> Callable[[Callable[[Trial], Relations]], Oracle]:
    """It goes by the name of the function, which reports store."""
    return lambda relations: Oracle(relations, *arguments, **options)
