"""The process that imports the backends once, for all fork servers."""

import psutil
import pytest

from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from tests.executor.jobs import has_ended, value, wait_until


@pytest.mark.slow
def test_servers_share_a_new_zygote_once_the_first_is_killed():
    def zygote_of(backend):
        return psutil.Process(value(workers, "os.getppid()", backend)).parent()

    with Workers(Setup(preloads=True), ["numpy", "jax", "torch"]) as workers:
        first = zygote_of("numpy")
        assert first != psutil.Process()
        first.kill()
        wait_until(lambda: has_ended(first))
        second = zygote_of("jax")
        assert second not in (first, psutil.Process()) and zygote_of("torch") == second
        assert value(workers, "1") == 1
