"""Failures that wait to be investigated. A few of each bucket are kept, and the rest counted."""

from collections import Counter
from collections.abc import Collection, Hashable

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.traits import HALF, NOT_FINITE
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.triage.findings import Findings
from kerasfuzz.triage.grouping import hooks
from kerasfuzz.triage.report import Report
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


class _Kept:
    """Hundreds wait, and are gone through after each job, so what is asked of them is at hand."""

    def __init__(self, failure: Failure) -> None:
        self.failure, self.hooks, self.stem = failure, hooks(failure), stem(failure.target)
        self.is_lesser = failure.is_minor or bool(family(failure))
        is_odd = not failure.program.is_one_api or bool(_ODD_TRAITS & failure.traits)
        is_costly = bool(failure.program.model_steps) and not failure.errors
        self.delay = is_odd + is_costly
        self.cost = tuning.EXECUTIONS_PER_MODEL if is_costly else tuning.EXECUTIONS_PER_FAILURE


class Backlog:
    def __init__(self, findings: Findings, must_be_cleared: bool = False) -> None:
        self.findings = findings
        # By tier: the share of a run, at its end, that may go to working it off.
        self._stretches = dict.fromkeys(TIERS, 1.0) if must_be_cleared else tuning.LAST_STRETCHES
        self._buckets: dict[Hashable, list[_Kept]] = {}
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
        kept = [*self._buckets.get(key, ()), _Kept(failure)]
        kept.sort(key=lambda x: (x.failure.rank, len(x.failure.traits)))
        self._buckets[key] = kept[: tuning.BUCKET_SIZE]
        self._overflow[key] += len(kept[tuning.BUCKET_SIZE :])
        return is_first

    def _tier(self, kept: _Kept) -> str:
        """Minor: mishandled invalid input, a symbolic dtype, a family, or a worn-out API."""
        is_worn = self._wasted[kept.stem, kept.failure.kind] > tuning.EXECUTIONS_PER_FAILURE
        return "minor" if is_worn or kept.is_lesser else "major"

    def _priority(self, key: Hashable) -> tuple[float, ...]:
        """High ranks first, but not all from one API; what is odd, costly or seen again later."""
        kept = self._buckets[key][0]
        turns = min(self._by_stem[kept.stem] / tuning.EXECUTIONS_PER_FAILURE, tuning.MOST_TURNS)
        delay = kept.delay + turns + self._fruitless[key] + (self._hits[key] > 1)
        return self._tier(kept) == "minor", delay, kept.failure.rank

    def tiers_due(self, spent: int, progress: float, is_sweeping: bool = True) -> list[str]:
        """Return those that go before searching, once `spent` is the share `progress` of a run."""
        waiting = Counter[str]()
        for first, *_ in self._buckets.values():
            waiting[self._tier(first)] += first.cost
        in_hand = Counter(self._busy.values())
        shares = tuning.TIER_SHARES if is_sweeping else tuning.LATER_TIER_SHARES

        def is_due(tier: str) -> bool:
            had = self._by_tier[tier] + in_hand[tier] * tuning.EXECUTIONS_PER_FAILURE
            needed = (tuning.EXECUTIONS_PER_FAILURE + waiting[tier]) * progress / max(spent, 1)
            is_late = 1 - progress < min(needed, self._stretches[tier])
            return is_late or had < shares[tier] * spent

        return [tier for tier in TIERS if waiting[tier] and is_due(tier)]

    def take(self, tiers: Collection[str] = TIERS) -> Failure | None:
        idle = (key for key in self._buckets if tiers and key not in self._busy)
        if not (ready := [key for key in idle if self._tier(self._buckets[key][0]) in tiers]):
            return None
        key = min(ready, key=self._priority)
        kept, *self._buckets[key] = self._buckets[key]
        if not self._buckets[key]:
            del self._buckets[key]
        self._busy[key] = self._tier(kept)
        self._doubted.discard(key)
        return kept.failure

    def overflow(self, failure: Failure) -> int:
        """Return how many failures of this one's bucket were only counted, and forget them."""
        return self._overflow.pop(_bucket(failure), 0)

    def abandon(self, failure: Failure) -> None:
        """Release the bucket of a failure from `take`, of which nothing has been learnt."""
        del self._busy[_bucket(failure)]

    def finish(self, failure: Failure, was_new: bool, executions: int) -> None:
        """Release the bucket of a failure from `take`."""
        key, name = _bucket(failure), stem(failure.target)
        self._by_tier[self._busy.pop(key)] += executions
        self._by_stem[name] += executions
        self._wasted[name, failure.kind] += executions * (not was_new)
        self._fruitless[key] += not was_new
        if self._fruitless[key] >= tuning.MOST_FRUITLESS:
            self._buckets.pop(key, None)

    def drop_what_is_explained(self, filed: Report) -> None:
        near = hooks(filed)
        for key in self._buckets.keys() - self._doubted:
            waiting = self._buckets[key]
            waiting[:] = [
                x for x in waiting if not (near & x.hooks and self.findings.count_hit(x.failure))
            ]
            if not waiting:
                del self._buckets[key]

    def waiting(self) -> list[Failure]:
        return [each[0].failure for each in self._buckets.values()]
