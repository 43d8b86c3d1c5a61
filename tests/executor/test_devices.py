"""Devices. No GPU is used: its errors, its driver's tool and its backends are simulated."""

from fuzz.executor.backends import checked
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers
from fuzz.modes.run import checking_backends
from tests.executor.jobs import value


def test_a_backend_without_devices_runs_against_itself(stand_in):
    backends = checked(checking_backends(["numpy"], ["numpy"]))
    with Workers(Setup(stand_in), backends) as workers:
        assert value(workers, "1", backends[1]) == 1
