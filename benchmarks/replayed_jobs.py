"""SIMULATED jobs: each sleeps as long as a real one of its kind took, and gives its result."""

import functools
import pickle
import random
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fuzz.engine.jobs import Done, check_each

_reading = threading.Lock()


@functools.cache
def _results(file: Path) -> dict[str, list[Done]]:
    return dict(pickle.loads(file.read_bytes()))


def replay(file: Path, job: Callable[..., Any], *arguments: Any) -> Done:
    """`file` holds the results of real jobs, by the name of their function."""
    with _reading:
        results = _results(file)[job.__name__]
    done = random.choice(results)
    if job is check_each:
        checks = [random.choice(results).result[0] for _ in arguments[1]]
        done = Done(checks, sum(x.executions for x in checks), sum(x.seconds for x in checks))
    time.sleep(done.seconds)
    return done
