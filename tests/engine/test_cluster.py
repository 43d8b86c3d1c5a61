"""A campaign on a real Dask scheduler and real workers, all bound to 127.0.0.1."""

import shutil
from pathlib import Path

import psutil
import pytest

from benchmarks.cluster import loopback_cluster
from kerasfuzz.fuzz.engine.cluster import ClusterPool
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from tests.campaigns import WatchedCampaign

FAULTS = Path(__file__).parents[1] / "fixtures" / "worker_faults.py"


@pytest.mark.slow
def test_a_campaign_outlives_a_killed_worker_and_files_on_the_client(tmp_path):
    users_file = Path(shutil.copy(FAULTS, tmp_path))
    setup = Setup(imports=(str(users_file),), traces_edges=True)
    with loopback_cluster() as cluster, Workers(setup, ["numpy"]) as workers:
        doomed = psutil.Process(cluster.add_worker().pid)
        cluster.add_worker()
        assert "worker_faults.Misshapen" in workers.registry.targets
        pool = ClusterPool(cluster.address, workers, None, print)
        campaign = WatchedCampaign(workers, tmp_path / "out", ["worker_faults.Misshapen"], pool)

        def is_done():
            if doomed.is_running() and pool.size == 2 and doomed.children():
                doomed.kill()
                doomed.wait()
            return campaign.tally.counts["lost"] and campaign.findings.reports

        campaign.run_until(is_done)
        report = campaign.findings.ranked()[0]
        assert report.kind == "static-shape"
        assert str(tmp_path) in campaign.findings.repro(report)
        assert str(cluster.folder) not in campaign.findings.repro(report)
        assert len(campaign.state.corpus)
