"""The default number of jobs. The cgroup files are fixtures."""

import loky
import psutil
import pytest

from fuzz.executor import resources

GB = 1 << 30


@pytest.mark.parametrize(
    ("cores", "free", "jobs"), [(64, 9 * GB, 4), (2, 100 * GB, 2), (8, 1 * GB, 1)]
)
def test_jobs_fit_both_the_cores_and_the_memory(monkeypatch, cores, free, jobs):
    monkeypatch.setattr(loky, "cpu_count", lambda: cores)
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
