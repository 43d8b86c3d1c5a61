"""Divides a run's time between searching and triage, so that it ends with the best filed."""

from dataclasses import dataclass

from fuzz.engine.backlog import TIERS, Inbox
from fuzz.engine.investigation import MINIMIZING_SECONDS

_SLICE_SECONDS = 10.0
# While failures of a tier wait, they get its share of the time. In its last stretch of the run
# they get all of it, once the time left is no more than they need at about these seconds each.
_TRIAGE_SHARES = {"major": 0.5, "minor": 0.1}
_LAST_STRETCHES = {"major": 0.35, "minor": 0.05}
_SECONDS_A_FAILURE = 3.0


@dataclass(frozen=True)
class Clock:
    total: float
    elapsed: float

    @property
    def left(self) -> float:
        return self.total - self.elapsed


def slice_seconds(clock: Clock, earlier_slices: int) -> float:
    """The first slices are short, so that the first findings come early."""
    return min(_SLICE_SECONDS, 4 + earlier_slices, max(clock.left - 5, 3))


def minimizing_seconds(clock: Clock) -> float:
    """One slow failure must not take much of a short run."""
    return min(MINIMIZING_SECONDS, 5 + min(max(clock.left, 0), clock.total / 20))


def tiers_due(inbox: Inbox, clock: Clock, jobs: int) -> list[str]:
    """Return the tiers whose waiting failures now go before further searching."""

    def is_due(tier: str) -> bool:
        needed = inbox.count(tier) * _SECONDS_A_FAILURE / max(jobs, 1)
        is_late = clock.left < min(needed, _LAST_STRETCHES[tier] * clock.total) + _SLICE_SECONDS
        return is_late or inbox.seconds_spent(tier) < _TRIAGE_SHARES[tier] * clock.elapsed * jobs

    return list(filter(is_due, TIERS))
