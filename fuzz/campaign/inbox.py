"""Failures that wait to be investigated. A few of each bucket are kept, and the rest counted."""

from collections import Counter
from collections.abc import Hashable

from corpus.case import Case
from corpus.failure import KINDS, Failure
from triage.findings import Findings
from triage.signatures import family, signatures, stem

_KEPT_A_BUCKET = 3
# A bucket whose investigations keep finding nothing new is left alone after this many.
_MAX_FRUITLESS = 3
# A silent failure can hide behind a finding whose trigger it happens to contain, so a finding's
# hit with one of these numbers is investigated all the same.
_SECOND_LOOKS = (4, 30)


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
        self._busy: set[Hashable] = set()
        self._fruitless: Counter[Hashable] = Counter()
        self._hits: Counter[str] = Counter()
        self._overflow: Counter[Hashable] = Counter()
        self._turns: Counter[str] = Counter()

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

    def _priority(self, key: Hashable) -> tuple[float, ...]:
        """High ranks first, but not all from one API; models, odd data and invalid input last."""
        failure = self._buckets[key][0]
        is_minor = failure.rank >= KINDS.index("static-dtype") or bool(family(failure))
        is_odd = failure.case.is_model or any(
            trait in failure.traits for trait in ("dtype: half", "data: nan", "data: infinite")
        )
        return (
            2 * is_minor + is_odd + self._turns[stem(failure.target)] / 2 + self._fruitless[key],
            failure.rank,
        )

    def take(self) -> Failure | None:
        ready = [key for key in self._buckets if key not in self._busy]
        if not ready:
            return None
        key = min(ready, key=self._priority)
        failure, *self._buckets[key] = self._buckets[key]
        if not self._buckets[key]:
            del self._buckets[key]
        self._busy.add(key)
        self._turns[stem(failure.target)] += 1
        return failure

    def overflow(self, failure: Failure) -> int:
        """Return how many failures of this one's bucket were only counted, and forget them."""
        return self._overflow.pop(_bucket(failure), 0)

    def finish(self, failure: Failure, was_new: bool) -> None:
        """Release the bucket of a failure from `take`, and drop whatever is now explained."""
        key = _bucket(failure)
        self._busy.discard(key)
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
