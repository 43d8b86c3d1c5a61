"""Failures that wait to be investigated. A few of each bucket are kept, and the rest counted."""

from collections import Counter
from collections.abc import Collection, Hashable

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.traits import HALF, NOT_FINITE
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.signatures import family, signatures, stem

TIERS = ("major", "minor")
_ODD_TRAITS = {HALF, *NOT_FINITE}


def _needs_its_own_fix(failure: Failure) -> bool:
    """On valid input, each API of a family is mended by itself, and so needs a case of its own."""
    return failure.label.validity == "valid" and bool(family(failure)) and not failure.causes


def _bucket(failure: Failure) -> Hashable:
    if _needs_its_own_fix(failure):
        return stem(failure.target), family(failure)
    silent = failure.target, failure.kind, failure.symptom_in_words, failure.backends
    return next(iter(signatures(failure)), silent)


class Backlog:
    def __init__(self, findings: Findings, must_be_cleared: bool = False) -> None:
        self.findings = findings
        # By tier: the share of a run, at its end, that may go to working it off.
        self._stretches = dict.fromkeys(TIERS, 1.0) if must_be_cleared else tuning.LAST_STRETCHES
        self._buckets: dict[Hashable, list[Failure]] = {}
        # By bucket: the tier of the failure under investigation.
        self._busy: dict[Hashable, str] = {}
        self._fruitless: Counter[Hashable] = Counter()
        self._hits: Counter[Hashable] = Counter()
        # The buckets whose next failure is investigated though a finding seems to explain it.
        self._doubted: set[Hashable] = set()
        self._overflow: Counter[Hashable] = Counter()
        # Executions spent on investigating.
        self._by_stem: Counter[str] = Counter()
        self._by_tier: Counter[str] = Counter()
        self._wasted: Counter[tuple[str, str]] = Counter()

    def __len__(self) -> int:
        return len(self._buckets)

    def add(self, failure: Failure) -> bool:
        """Count or keep `failure`, and say whether it is the first of its bucket."""
        key = _bucket(failure)
        if known := self.findings.count_hit(failure):
            self._hits[key] += 1
            is_settled = self.findings.is_settled(known)
            looks = tuning.LOOKS_AT_THE_SETTLED if is_settled else tuning.SECOND_LOOKS
            is_due = self._hits[key] in looks and (is_settled or not signatures(failure))
            if _needs_its_own_fix(failure) and self._hits[key] == 1:
                is_due |= all(stem(case.target) != stem(failure.target) for case in known.cases)
            if not is_due:
                return False
            self._doubted.add(key)
        if self._fruitless[key] >= tuning.MOST_FRUITLESS:
            return False
        is_first = not known and key not in self._buckets and key not in self._busy
        kept = sorted([*self._buckets.get(key, ()), failure], key=lambda x: (x.rank, len(x.traits)))
        self._buckets[key] = kept[: tuning.BUCKET_SIZE]
        self._overflow[key] += len(kept[tuning.BUCKET_SIZE :])
        return is_first

    def _tier(self, failure: Failure) -> str:
        """Minor: mishandled invalid input, a symbolic dtype, a family, or a worn-out API."""
        is_worn = self._wasted[stem(failure.target), failure.kind] > tuning.EXECUTIONS_PER_FAILURE
        is_minor = is_worn or failure.is_minor or family(failure)
        return "minor" if is_minor else "major"

    def _priority(self, key: Hashable) -> tuple[float, ...]:
        """High ranks first, but not all from one API; what is odd, costly or seen again later."""
        failure = self._buckets[key][0]
        is_odd = not failure.program.is_one_api or bool(_ODD_TRAITS & failure.traits)
        is_costly = bool(failure.program.model_steps) and not failure.errors
        turns = self._by_stem[stem(failure.target)] / tuning.EXECUTIONS_PER_FAILURE
        delay = is_odd + is_costly + min(turns, tuning.MOST_TURNS) + self._fruitless[key]
        delay += self._hits[key] > 1
        return self._tier(failure) == "minor", delay, failure.rank

    def tiers_due(self, spent: int, progress: float, is_sweeping: bool = True) -> list[str]:
        """Return those that go before searching, once `spent` is the share `progress` of a run."""
        waiting = Counter(self._tier(failures[0]) for failures in self._buckets.values())
        in_hand = Counter(self._busy.values())
        shares = tuning.TIER_SHARES if is_sweeping else tuning.LATER_TIER_SHARES

        def is_due(tier: str) -> bool:
            had = self._by_tier[tier] + in_hand[tier] * tuning.EXECUTIONS_PER_FAILURE
            needed = (1 + waiting[tier]) * tuning.EXECUTIONS_PER_FAILURE * progress / max(spent, 1)
            is_late = 1 - progress < min(needed, self._stretches[tier])
            return is_late or had < shares[tier] * spent

        return [tier for tier in TIERS if waiting[tier] and is_due(tier)]

    def take(self, tiers: Collection[str] = TIERS) -> Failure | None:
        idle = (key for key in self._buckets if tiers and key not in self._busy)
        if not (ready := [key for key in idle if self._tier(self._buckets[key][0]) in tiers]):
            return None
        key = min(ready, key=self._priority)
        failure, *self._buckets[key] = self._buckets[key]
        if not self._buckets[key]:
            del self._buckets[key]
        self._busy[key] = self._tier(failure)
        self._doubted.discard(key)
        return failure

    def overflow(self, failure: Failure) -> int:
        """Return how many failures of this one's bucket were only counted, and forget them."""
        return self._overflow.pop(_bucket(failure), 0)

    def abandon(self, failure: Failure) -> None:
        """Release the bucket of a failure from `take`, of which nothing has been learnt."""
        del self._busy[_bucket(failure)]

    def finish(self, failure: Failure, was_new: bool, executions: int) -> None:
        """Release the bucket of a failure from `take`, and drop whatever is now explained."""
        key, name = _bucket(failure), stem(failure.target)
        self._by_tier[self._busy.pop(key)] += executions
        self._by_stem[name] += executions
        self._wasted[name, failure.kind] += executions * (not was_new)
        self._fruitless[key] += not was_new
        for each, waiting in list(self._buckets.items()):
            is_near = isinstance(each, str) or stem(waiting[0].target) == name
            if is_near and each not in self._doubted:
                waiting[:] = [f for f in waiting if not self.findings.count_hit(f)]
            if not waiting or self._fruitless[each] >= tuning.MOST_FRUITLESS:
                del self._buckets[each]

    def waiting(self) -> list[Failure]:
        return [failures[0] for failures in self._buckets.values()]
