"""Runs a real campaign inside the test's process, on workers that outlive it."""

import math
import pickle
from concurrent.futures import Executor, Future

from kerasfuzz.fuzz.engine.engine import Engine
from kerasfuzz.fuzz.executor.cpu import tree_cpu_seconds
from kerasfuzz.fuzz.modes.run import SearchOptions, plan_run


class _Narrowed:
    def __init__(self, workers, backends):
        self._workers, self.backends = workers, list(backends)

    def __getattr__(self, name):
        return getattr(self._workers, name)

    def __reduce__(self):
        return _Narrowed, (self._workers, self.backends)

    def warm_up(self):
        """Each server starts when it is first used."""


def only(workers, *backends):
    """Return a handle on the same servers that has only these backends."""
    return _Narrowed(workers, backends)


class InlinePool(Executor):
    """Runs each job as it is submitted, on a copy of its arguments as any pool does."""

    size, cpu_seconds = 1, staticmethod(tree_cpu_seconds)

    def submit(self, job, /, *arguments):
        future = Future()
        try:
            future.set_result(job(*pickle.loads(pickle.dumps(arguments))))
        except Exception as error:
            future.set_exception(error)
        return future


class WatchedCampaign(Engine):
    def __init__(self, workers, out, targets, pool=None, executions=20_000, seed=0, guided=True):
        self.notices, self.condition = [], lambda: False
        search = SearchOptions(out, seed, math.inf, executions, jobs=1)
        plan = plan_run(workers, search, workers.backends, targets, False, guided)
        super().__init__(plan, pool or InlinePool(), self)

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
