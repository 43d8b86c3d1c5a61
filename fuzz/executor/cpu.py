"""The CPU time of a run: this process, its job processes, its fork servers and their children."""

import contextlib
import threading

import psutil

_lock = threading.Lock()
_total = _last_reading = 0.0


def tree_cpu_seconds() -> float:
    """Return the CPU time of this process and all below it, living or ended. It never falls."""
    global _total, _last_reading
    root = psutil.Process()
    # If a process is reaped while we read, its time is in neither place: drop that reading.
    with _lock, contextlib.suppress(psutil.Error):
        reading = sum(sum(each.cpu_times()[:4]) for each in (root, *root.children(recursive=True)))
        _total += max(0, reading - _last_reading)  # An orphan takes its time out of the tree.
        _last_reading = reading
    return _total
