"""Shares a slice's probing time among its targets, so that a slow one cannot starve the rest."""

import time

# A turn counts as this much longer than it took, since quick targets are soon exhausted.
_SURCHARGE_SECONDS = 0.005
# A probe that reaches a new edge or pair counts for only this share of its time.
_NOVEL_DISCOUNT = 0.4
# Drawing a case takes about 2 ms. For each so many seconds that a probe takes, one more is drawn,
# and only the most novel is probed.
_SECONDS_A_DRAW, _MAX_DRAWS = 0.006, 4


class Turns:
    def __init__(self, shares: dict[str, float]) -> None:
        self._shares = shares
        # By target: the time that it has had, over its share, and what its last probe took.
        self._charged = dict.fromkeys(shares, 0.0)
        self._probe_seconds = dict.fromkeys(shares, 0.0)
        self._current, self._since = "", 0.0
        self.was_novel = False

    def start(self, name: str | None = None) -> str:
        """End the turn in hand, and give the next to `name`, or to the target most behind."""
        now = time.monotonic()
        if self._current:
            seconds = (now - self._since) * (_NOVEL_DISCOUNT if self.was_novel else 1)
            self._charged[self._current] += (seconds + _SURCHARGE_SECONDS) / self._shares[
                self._current
            ]
        self._current = name or min(self._charged, key=self._charged.__getitem__)
        self._since, self.was_novel = now, False
        return self._current

    def record_probe(self, seconds: float) -> None:
        self._probe_seconds[self._current] = seconds

    @property
    def draws(self) -> int:
        return min(1 + int(self._probe_seconds[self._current] / _SECONDS_A_DRAW), _MAX_DRAWS)
