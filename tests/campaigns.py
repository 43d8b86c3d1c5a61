"""Runs a real campaign inside the test's process, on a workers that outlives it."""

from fuzz.engine.engine import Campaign, Plan
from fuzz.engine.pool import LocalPool
from fuzz.engine.tally import Tally

# Only a cap: each campaign ends as soon as its condition holds.
_SECONDS = 600


class _PoolThatSparesTheLab(LocalPool):
    def close(self):
        self._threads.shutdown(cancel_futures=True)


class WatchedCampaign(Campaign):
    def __init__(self, workers, out, targets, pool=None):
        self.notices = []
        plan = Plan(
            out, workers.backends, workers.backends, targets, _SECONDS, seed=0, uses_seeds=False
        )
        super().__init__(
            plan, workers, pool or _PoolThatSparesTheLab(workers, jobs=1), self, Tally()
        )

    def run_until(self, condition):
        self.condition = condition
        self.run()
        assert condition(), self.notices

    def tick(self, tally):
        if self.condition():
            self.stop.set()

    def found(self, report):
        """Tests read `findings` instead."""

    def notice(self, message):
        self.notices.append(message)
