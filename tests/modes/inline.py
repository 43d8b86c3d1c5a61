"""Runs a mode's engine in the test's own thread, on workers that outlive it."""

import math
import pickle
from concurrent.futures import Executor, Future

from kerasfuzz.fuzz.modes.run import SearchOptions


class InlinePool(Executor):
    """Copies what goes in and out, as a real pool does. A job's error fails the test."""

    size = 1

    def submit(self, job, /, *arguments):
        job, arguments = pickle.loads(pickle.dumps((job, arguments)))
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(job(*arguments))))
        return future

    def cpu_seconds(self):
        return 0.0


def budget(out, executions):
    return SearchOptions(out, seed=0, seconds=math.inf, executions=executions, jobs=1)
