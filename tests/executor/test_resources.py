"""The default number of jobs. The cgroup files are fixtures, and nvidia-smi is simulated."""

import psutil
import pytest

from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.executor import resources

GB = 1 << 30


@pytest.mark.parametrize(
    ("cores", "free", "jobs"), [(64, 9 * GB, 4), (2, 100 * GB, 2), (8, 1 * GB, 1)]
)
def test_jobs_fit_both_the_cores_and_the_memory(monkeypatch, cores, free, jobs):
    monkeypatch.setattr(resources, "usable_cores", lambda: cores)
    monkeypatch.setattr(resources, "free_memory", lambda: free)
    assert resources.default_jobs() == jobs


@pytest.mark.parametrize(
    ("limit", "statistics"),
    [
        ("memory.max", "file 700\nanon 300\n"),
        ("memory/memory.limit_in_bytes", "total_cache 700\ntotal_rss 300\n"),
    ],
)
def test_a_containers_limit_counts_and_its_cache_does_not(tmp_path, limit, statistics):
    (path := tmp_path / limit).parent.mkdir(exist_ok=True)
    path.with_name("memory.stat").write_text(statistics)
    path.write_text("1000\n")
    assert resources.free_memory(tmp_path) == 700
    path.write_text("max\n")
    assert 1000 < resources.free_memory(tmp_path) <= psutil.virtual_memory().total


@pytest.mark.parametrize(
    ("backends", "answer", "jobs"),
    [
        (["torch", "torch:cuda"], "echo 40000; echo 8192", 4),
        (["jax:gpu", "torch:cuda"], "echo 8192", 2),
        (["torch:cuda"], "echo 100", 1),
        (["torch", "torch:cpu"], "echo 100", 64),
        (["torch:cuda"], "echo [N/A]", 64),
        (["torch:mps"], "exit 9", 64),
    ],
)
def test_jobs_on_a_gpu_fit_its_memory(monkeypatch, tmp_path, backends, answer, jobs):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{answer}")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(resources, "usable_cores", lambda: 64)
    monkeypatch.setattr(resources, "free_memory", lambda: 500 * GB)
    assert options.search(tmp_path, 0, "1m", None, None, backends).jobs == jobs


@pytest.mark.parametrize(
    ("files", "is_limited"),
    [
        ({"cpu.max": "50000 100000"}, True),
        ({"cpu.max": "max 100000"}, False),
        ({"cpu/cpu.cfs_quota_us": "100000", "cpu/cpu.cfs_period_us": "100000"}, True),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, False),
    ],
)
def test_a_containers_quota_bounds_the_cores(tmp_path, monkeypatch, files, is_limited):
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: range(8), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(f"{text}\n")
    assert resources.usable_cores(tmp_path) == (1 if is_limited else 8)
