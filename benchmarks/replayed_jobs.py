"""SIMULATED jobs: each sleeps as long as a real one of its kind took, and gives its result."""

import functools
import pickle
import random
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kerasfuzz.fuzz.engine.jobs import Done, in_turn

_reading = threading.Lock()


@functools.cache
def _results(file: Path) -> dict[str, list[Done]]:
    return dict(pickle.loads(file.read_bytes()))


def replay(file: Path, job: Callable[..., Any], *arguments: Any) -> Done:
    """`file` holds the results of real jobs, by the name of their function."""
    if job is in_turn:
        each = [replay(file, *call) for call in arguments[1]]
        return Done(each, sum(x.executions for x in each), sum(x.seconds for x in each))
    with _reading:
        done = random.choice(_results(file)[job.__name__])
    time.sleep(done.seconds)
    return done
