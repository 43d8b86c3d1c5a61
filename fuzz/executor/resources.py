"""How many jobs this machine, or this container, has room for."""

import contextlib
from pathlib import Path

import loky
import psutil

# What a campaign on all four backends takes at its peak: for its servers, and for each job.
_SHARED_BYTES, _BYTES_A_JOB = 3 << 30, 3 << 29
_CGROUP = Path("/sys/fs/cgroup")
# For each version of cgroups: the file with the limit, and the statistic that is not cache.
_MEMORY_FILES = {"memory.max": "anon", "memory/memory.limit_in_bytes": "total_rss"}


def free_memory(cgroup: Path = _CGROUP) -> int:
    """In a container, the system's own figure is that of the whole machine."""
    free = [psutil.virtual_memory().available]
    for name, used in _MEMORY_FILES.items():
        with contextlib.suppress(OSError, ValueError, KeyError):  # Without a limit, it reads "max".
            lines = (cgroup / name).with_name("memory.stat").read_text().splitlines()
            free.append(int((cgroup / name).read_text()) - int(dict(map(str.split, lines))[used]))
    return min(free)


def default_jobs() -> int:
    """loky counts only the cores that the affinity and a container's quota allow."""
    return max(1, min(int(loky.cpu_count()), (free_memory() - _SHARED_BYTES) // _BYTES_A_JOB))
