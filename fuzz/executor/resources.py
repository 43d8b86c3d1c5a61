"""How many jobs this machine, or this container, has room for."""

import contextlib
import math
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

import psutil

from kerasfuzz.corpus.backends import Backend

# What a campaign on all four backends takes at its peak: for its servers, and for each job.
_SHARED_BYTES, _BYTES_A_JOB = 3 << 30, 3 << 29
# An estimate, for each backend on a GPU: a job's child and a clean one, each with a CUDA context.
_GPU_BYTES_PER_JOB = 2 << 30
# nvidia-smi waits for ever on a driver that is stuck.
_DRIVER_SECONDS = 20
_CGROUP = Path("/sys/fs/cgroup")
# For each version of cgroups: the file with the limit, and the statistic that is not cache.
_MEMORY_FILES = {"memory.max": "anon", "memory/memory.limit_in_bytes": "total_rss"}
_QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def free_memory(cgroup: Path = _CGROUP) -> int:
    """In a container, the system's own figure is that of the whole machine."""
    free = [psutil.virtual_memory().available]
    for name, used in _MEMORY_FILES.items():
        with contextlib.suppress(OSError, ValueError, KeyError):  # Without a limit, it reads "max".
            lines = (cgroup / name).with_name("memory.stat").read_text().splitlines()
            free.append(int((cgroup / name).read_text()) - int(dict(map(str.split, lines))[used]))
    return min(free)


def _free_gpu_memory() -> int | None:
    """Return that of the fullest GPU that CUDA may use, or None if no NVIDIA driver tells."""
    command = ["nvidia-smi", "--query-gpu=memory.free", "--format=csv,noheader,nounits"]
    if visible := os.environ.get("CUDA_VISIBLE_DEVICES"):
        command.append(f"--id={visible}")
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
        mebibytes = subprocess.check_output(
            command, stderr=subprocess.DEVNULL, timeout=_DRIVER_SECONDS
        )
        return min(map(int, mebibytes.split())) << 20
    return None


def usable_cores(cgroup: Path = _CGROUP) -> int:
    """Count only those that the affinity and a container's quota allow."""
    process = psutil.Process()
    limits = [len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()]
    for files in _QUOTA_FILES:
        with contextlib.suppress(OSError, ValueError):  # Without a limit, it reads "max" or -1.
            quota, period = map(int, " ".join((cgroup / x).read_text() for x in files).split())
            limits.append(math.ceil(max(quota, 0) / period))
    return min(filter(None, limits), default=1)


def default_jobs(backends: Iterable[str] = ()) -> int:
    limits = [usable_cores(), (free_memory() - _SHARED_BYTES) // _BYTES_A_JOB]
    on_a_gpu = {each for each in backends if not Backend(each).is_on_cpu}
    if on_a_gpu and (free := _free_gpu_memory()) is not None:
        limits.append(free // (_GPU_BYTES_PER_JOB * len(on_a_gpu)))
    return max(1, min(limits))
