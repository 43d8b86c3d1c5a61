"""What the table of oracles holds."""

from collections.abc import Callable
from dataclasses import dataclass

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.fuzz.oracles.trial import Trial

VALID = ("valid",)
NOT_INVALID = ("valid", "unknown")
ANY = ("valid", "unknown", "invalid")


@dataclass(frozen=True)
class Oracle:
    """It goes by the name of `inspect`, which reports store."""

    inspect: Callable[[Trial], list[Failure]]
    # What `kerasfuzz check` calls the property that it tests.
    property: str
    validities: tuple[str, ...] = VALID
    # A costly oracle runs further scripts, so a campaign gives it only some of the programs.
    is_costly: bool = False
