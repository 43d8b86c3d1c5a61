"""Jobs on a real Dask scheduler and real workers, all bound to 127.0.0.1."""

import pickle
import shutil
import socket
from pathlib import Path

import pytest

from benchmarks.cluster import loopback_cluster
from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.fuzz.engine import cluster as cluster_module
from kerasfuzz.fuzz.engine import remote
from kerasfuzz.fuzz.engine.cluster import ClusterPool
from kerasfuzz.fuzz.engine.pool import TaskLost
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from tests.executor import jobs
from tests.executor.jobs import announced, value, wait_until


def test_workers_are_refused_join_get_the_files_and_leave(stand_in, tmp_path):
    another_jax = tmp_path / "site" / "jax-0.0.1.dist-info"
    another_jax.mkdir(parents=True)
    (another_jax / "METADATA").write_text("Name: jax\nVersion: 0.0.1\n")
    (another_jax / "top_level.txt").write_text("jax\n")
    (mine := tmp_path / "mine.py").write_text("answer = 42")
    sides = [Workers(Setup(stand_in, imports), ["numpy"]) for imports in [(), (str(mine),)]]
    root, refusals = f"{stand_in}:{Path(__file__).parents[2]}", []
    with loopback_cluster() as cluster:
        cluster.add_worker(PYTHONPATH=f"{another_jax.parent}:{root}")
        with pytest.raises(ToolError, match="every worker was refused"):
            ClusterPool(cluster.address, sides[0], None, refusals.append)
        assert ["jax is 0.0.1 there" in each for each in refusals] == [True]

        cluster.add_worker(PYTHONPATH=root)
        with cluster_module._connect(cluster.address) as client:
            client.wait_for_workers(2)
        with ClusterPool(cluster.address, sides, None, refusals.append) as pool:
            mine.unlink()  # Workers must use the copy that they were sent.
            doomed = pool.submit(jobs.announce_and_sleep, tmp_path / "running")
            cluster.add_worker(PYTHONPATH=root)
            wait_until(lambda: pool.size == 2)
            announced(tmp_path / "running").kill()
            assert isinstance(doomed.exception(), TaskLost)
            assert pool.submit(value, sides[1], "__import__('mine').answer").result() == 42
            servers = {pool.submit(jobs.lineage, {"workers": [x]}).result()[2] for x in sides}
            assert len(servers) == 2
            assert "in burn" in pool.submit(jobs.burn, "text").exception().__notes__[0]


def test_an_absent_scheduler_is_an_error(monkeypatch, quick_workers):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ToolError, match="no Dask scheduler answers"):
            ClusterPool(f"tcp://127.0.0.1:{unused.getsockname()[1]}", quick_workers, None, print)


def test_a_keras_checkout_travels_with_the_campaign(tmp_path):
    source = tmp_path / "keras" / "src" / "version.py"
    source.parent.mkdir(parents=True)
    source.write_text("# A fixture.\n")
    shipment = remote.pack(Workers(Setup(str(tmp_path)), ["jax"]))
    shutil.rmtree(tmp_path / "keras")
    assert remote.join("travelling", pickle.dumps([shipment])) == ""
    shipment.files[source] = b"# Another.\n"
    assert "the source of Keras is" in remote.join("travelling", pickle.dumps([shipment]))
