"""The CPU time of a run: this process, its job processes, its fork servers and their children."""

import contextlib
import threading

import psutil

_lock = threading.Lock()
_total = _last_reading = 0.0
_followed: set[psutil.Process] = set()


def _ours() -> set[psutil.Process]:
    """Servers go on working when the process that forked them is killed, so none is let go."""
    known = {psutil.Process(), *(each for each in _followed if each.is_running())}
    pids = {each.pid for each in known}
    roots = [each for each in known if each.ppid() not in pids]
    return known.union(*(root.children(recursive=True) for root in roots))


def tree_cpu_seconds() -> float:
    """Return the CPU time of this process and all below it, living or ended. It never falls."""
    global _total, _last_reading, _followed
    # If a process is reaped while we read, its time is in neither place: drop that reading.
    with _lock, contextlib.suppress(psutil.Error):
        _followed = _ours()
        reading = sum(sum(each.cpu_times()[:4]) for each in _followed)
        _total += max(0, reading - _last_reading)  # An orphan that ends takes its time with it.
        _last_reading = reading
    return _total
