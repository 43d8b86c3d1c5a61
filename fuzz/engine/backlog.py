"""Failures that wait to be investigated. A few of each bucket are kept, and the rest counted."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable

from corpus.failure import KINDS, Failure
from corpus.values import Case
from triage.findings import Findings
from triage.signatures import family, signatures, stem

TIERS = ("major", "minor")
_KEPT_A_BUCKET = 3
# A bucket whose investigations keep finding nothing new is left alone after this many.
_MAX_FRUITLESS = 3
# A silent failure can hide behind a finding whose trigger it happens to contain, so a finding's
# hit with one of these numbers is investigated all the same.
_SECOND_LOOKS = (4, 30)
# Each so many seconds spent on one API put its other failures back by one place in the order.
_SECONDS_A_PLACE = 3.0
# Once an API has cost this long in failures of one kind that proved known, the rest are minor.
_MAX_WASTED_SECONDS = 4.0


def _bucket(failure: Failure) -> Hashable:
    found = signatures(failure)
    is_exact = not found[0].startswith("~")
    return (
        found[0] if is_exact else (failure.target, failure.kind, failure.symptom, failure.backends)
    )


class Inbox:
    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self._buckets: dict[Hashable, list[Failure]] = {}
        # By bucket: the tier of the failure under investigation, and when it was taken.
        self._busy: dict[Hashable, tuple[str, float]] = {}
        self._fruitless: Counter[Hashable] = Counter()
        self._hits: Counter[str] = Counter()
        self._overflow: Counter[Hashable] = Counter()
        self._seconds_by_stem: dict[str, float] = defaultdict(float)
        self._wasted_seconds: dict[tuple[str, str], float] = defaultdict(float)
        self._seconds_by_tier: dict[str, float] = defaultdict(float)

    def __len__(self) -> int:
        return len(self._buckets)

    def add(self, failure: Failure) -> bool:
        """Count or keep `failure`, and say whether it is the first of its bucket."""
        key = _bucket(failure)
        if known := self.findings.count_hit(failure):
            self._hits[known.id] += 1
            if isinstance(key, str) or self._hits[known.id] not in _SECOND_LOOKS:
                return False
        if self._fruitless[key] >= _MAX_FRUITLESS:
            return False
        is_first = not known and key not in self._buckets and key not in self._busy
        kept = sorted([*self._buckets.get(key, ()), failure], key=lambda x: (x.rank, len(x.traits)))
        self._buckets[key] = kept[:_KEPT_A_BUCKET]
        self._overflow[key] += len(kept[_KEPT_A_BUCKET:])
        return is_first

    def _tier(self, failure: Failure) -> str:
        """Minor: mishandled invalid input, a symbolic dtype, a family, or a worn-out API."""
        is_worn = self._wasted_seconds[stem(failure.target), failure.kind] > _MAX_WASTED_SECONDS
        is_minor = is_worn or failure.rank >= KINDS.index("static-dtype") or family(failure)
        return "minor" if is_minor else "major"

    def _priority(self, key: Hashable) -> tuple[float, ...]:
        """High ranks first, but not all from one API; models and odd data later, minor last."""
        failure = self._buckets[key][0]
        is_odd = failure.case.is_model or any(
            trait in failure.traits for trait in ("dtype: half", "data: nan", "data: infinite")
        )
        turns = self._seconds_by_stem[stem(failure.target)] / _SECONDS_A_PLACE
        return (self._tier(failure) == "minor", is_odd + turns + self._fruitless[key], failure.rank)

    def take(self, tiers: Collection[str] = TIERS) -> Failure | None:
        ready = [
            key
            for key, failures in self._buckets.items()
            if key not in self._busy and self._tier(failures[0]) in tiers
        ]
        if not ready:
            return None
        key = min(ready, key=self._priority)
        failure, *self._buckets[key] = self._buckets[key]
        if not self._buckets[key]:
            del self._buckets[key]
        self._busy[key] = self._tier(failure), time.monotonic()
        return failure

    def count(self, of_tier: str) -> int:
        return sum(self._tier(failures[0]) == of_tier for failures in self._buckets.values())

    def seconds_spent(self, on_tier: str) -> float:
        """Return the time from `take` to `finish`, the failures in hand included."""
        in_hand = [since for tier, since in self._busy.values() if tier == on_tier]
        return self._seconds_by_tier[on_tier] + sum(time.monotonic() - each for each in in_hand)

    def overflow(self, failure: Failure) -> int:
        """Return how many failures of this one's bucket were only counted, and forget them."""
        return self._overflow.pop(_bucket(failure), 0)

    def finish(self, failure: Failure, was_new: bool) -> None:
        """Release the bucket of a failure from `take`, and drop whatever is now explained."""
        key = _bucket(failure)
        tier, since = self._busy.pop(key)
        seconds = time.monotonic() - since
        self._wasted_seconds[stem(failure.target), failure.kind] += seconds * (not was_new)
        self._seconds_by_stem[stem(failure.target)] += seconds
        self._seconds_by_tier[tier] += seconds
        self._fruitless[key] += not was_new
        for each, waiting in list(self._buckets.items()):
            is_related = (
                each == key
                or stem(waiting[0].target) == stem(failure.target)
                or isinstance(each, str)
            )
            if (
                is_related
                and not (waiting := [f for f in waiting if not self.findings.count_hit(f)])
            ) or self._fruitless[each] >= _MAX_FRUITLESS:
                del self._buckets[each]
            else:
                self._buckets[each] = waiting

    def waiting(self) -> list[Case]:
        return [failures[0].case for failures in self._buckets.values()]
