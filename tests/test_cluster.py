"""Campaigns on a real Dask scheduler and real workers, all bound to 127.0.0.1."""

import pickle
import shutil
import socket
from pathlib import Path

import psutil
import pytest

from benchmarks.cluster import loopback_cluster
from corpus.errors import ToolError
from fuzz.engine import cluster as cluster_module
from fuzz.engine import remote
from fuzz.engine.cluster import ClusterPool
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers
from tests.campaigns import WatchedCampaign

FAULTS = Path(__file__).parent / "fixtures" / "worker_faults.py"


@pytest.fixture
def with_another_jax(tmp_path):
    """Fixture: the variables under which a worker seems to have another release of JAX."""
    folder = tmp_path / "site" / "jax-0.0.1.dist-info"
    folder.mkdir(parents=True)
    (folder / "METADATA").write_text("Name: jax\nVersion: 0.0.1\n")
    (folder / "top_level.txt").write_text("jax\n")
    return {"PYTHONPATH": str(folder.parent)}


def test_a_killed_worker_costs_only_its_task_and_an_odd_one_is_refused(tmp_path, with_another_jax):
    users_file = Path(shutil.copy(FAULTS, tmp_path))
    setup, refusals = Setup(imports=(str(users_file),), traces_edges=True), []
    with loopback_cluster() as cluster, Workers(setup, ["numpy"]) as workers:
        doomed = psutil.Process(cluster.add_worker().pid)
        cluster.add_worker(**with_another_jax)
        cluster.add_worker()
        assert "worker_faults.Misshapen" in workers.registry.targets
        pool = ClusterPool(cluster.address, workers, None, refusals.append)
        campaign = WatchedCampaign(workers, tmp_path / "out", ["worker_faults.Misshapen"], pool)
        users_file.unlink()  # Workers must use the copy that they were sent.
        orphans = []

        def is_done():
            if not orphans and len(campaign.tasks) == 2 and doomed.children():
                orphans.extend(doomed.children(recursive=True))
                doomed.kill()
            return campaign.tally.counts["lost"] and campaign.findings.reports and refusals

        campaign.run_until(is_done)
        assert campaign.tally.counts["lost"] == 1
        [report] = campaign.findings.ranked()
        assert report.kind == "static-shape"
        assert str(tmp_path) in campaign.findings.repro(report)
        assert str(cluster.folder) not in campaign.findings.repro(report)
        assert len(campaign.store)
        assert ["jax is 0.0.1 there" in each for each in refusals] == [True]


def test_a_cluster_of_refused_workers_is_an_error(with_another_jax):
    with loopback_cluster() as cluster, Workers(Setup(), ["jax"]) as workers:
        cluster.add_worker(**with_another_jax)
        with pytest.raises(ToolError, match="every worker was refused"):
            ClusterPool(cluster.address, workers, None, print)


def test_an_absent_scheduler_is_an_error(monkeypatch):
    monkeypatch.setattr(cluster_module, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as unused, Workers(Setup(), ["jax"]) as workers:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ToolError, match="no Dask scheduler answers"):
            ClusterPool(f"tcp://127.0.0.1:{unused.getsockname()[1]}", workers, None, print)


def test_a_keras_checkout_travels_with_the_campaign(tmp_path):
    source = tmp_path / "keras" / "src" / "version.py"
    source.parent.mkdir(parents=True)
    source.write_text("# A fixture.\n")
    shipment = remote.pack("travelling", Setup(str(tmp_path)), ["jax"])
    shutil.rmtree(tmp_path / "keras")
    assert remote.unpack(pickle.dumps(shipment)) == ""
    shipment.files[source] = b"# Another.\n"
    assert "the source of Keras is" in remote.unpack(pickle.dumps(shipment))
