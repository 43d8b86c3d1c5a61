"""Devices. No GPU is used: its errors, its driver's tool and its backends are simulated."""

import pytest

from kerasfuzz.fuzz.executor.backends import checked
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.run import checking_backends
from tests.executor.jobs import script, value

ASSERTION = "CUDA error: device-side assert triggered"


@pytest.fixture(scope="module")
def quick_workers(stand_in):
    with Workers(Setup(stand_in), ["numpy"]) as workers:
        yield workers


def test_a_backend_without_devices_runs_against_itself(stand_in):
    backends = checked(checking_backends(["numpy"], ["numpy"]))
    with Workers(Setup(stand_in), backends) as workers:
        assert value(workers, "1", backends[1]) == 1


def test_a_child_with_a_broken_device_is_replaced(quick_workers):
    breaking = script(f"np.is_broken = True; raise RuntimeError('{ASSERTION}')")
    assert quick_workers.run(breaking, "numpy").error.message == ASSERTION
    assert not value(quick_workers, "hasattr(np, 'is_broken')")


def test_a_device_that_broke_unseen_is_not_blamed_on_the_next_script(quick_workers):
    quick_workers.run(script("np.is_broken = True"), "numpy")
    sound = script(f"if hasattr(np, 'is_broken'): raise RuntimeError('{ASSERTION}')")
    assert quick_workers.run(sound, "numpy").error is None


@pytest.mark.parametrize(
    "message",
    [
        "CUDA out of memory. Tried to allocate 20.00 GiB",
        "CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`",
        "failed to create a stream: CUDA_ERROR_OUT_OF_MEMORY",
        "MPS backend out of memory (MPS allocated: 9.00 GB)",
        "Invalid buffer size: 36.00 GB",
    ],
)
@pytest.mark.parametrize(
    "ending", ["raise RuntimeError({!r})", "import os; print({!r}, flush=True); os.abort()"]
)
def test_a_device_that_is_out_of_memory_is_no_bug(quick_workers, message, ending):
    assert quick_workers.run(script(ending.format(message)), "numpy").error.type == "MemoryError"
