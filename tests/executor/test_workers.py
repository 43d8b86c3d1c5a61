"""Workers survive what scripts do to them. Each test injects the fault."""

import socket
import stat
import tempfile
from pathlib import Path

import coverage
import psutil
import pytest

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.fuzz.executor.backends import checked
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS, Setup, function_number
from kerasfuzz.fuzz.executor.workers import Workers
from tests.executor.jobs import has_ended, script, value, wait_until


@pytest.fixture(scope="module")
def quick_workers(stand_in):
    """Shared, since it must survive all that these tests do to it."""
    with Workers(Setup(stand_in), ["numpy"]) as workers:
        yield workers


def test_a_segfault_is_an_outcome_of_a_probe_too(quick_workers):
    error = quick_workers.probe(script("import ctypes; ctypes.string_at(0)"), "numpy").error
    assert (error.type, error.message, error.stage) == ("Crash", "SIGSEGV", "call")
    assert quick_workers.probe(script("y = 2", "y"), "numpy").values["y"][0].data == 2


def test_a_crash_is_not_blamed_on_the_script_after_the_one_that_did_the_damage(quick_workers):
    quick_workers.run(script("import os; os.getcwd = os.abort"), "numpy")
    assert value(quick_workers, "os.getcwd()")


def test_a_death_in_a_batch_costs_only_the_script_that_died(quick_workers):
    codes = ("y = 1", "import os; os.abort()", "y = 3")
    batch = [script(code, "y") for code in codes]
    value(quick_workers, "0")
    quick_workers.send_ahead(batch, "numpy")
    first, second, third = (quick_workers.run(each, "numpy") for each in batch)
    assert second.error.type == "Crash"
    assert [each.values["y"][0].data for each in (first, third)] == [1, 3]


def test_an_answer_of_a_batch_that_nobody_asks_for_goes_to_no_other_script(quick_workers):
    value(quick_workers, "0")
    quick_workers.send_ahead([script("y = 1", "y"), script("y = 2", "y")], "numpy")
    assert value(quick_workers, "7") == 7


@pytest.mark.parametrize(
    ("name", "kind"), [("abort", "Crash"), ("spin", "Hang"), ("sleep", "Hang")]
)
def test_a_death_says_where(quick_workers, name, kind):
    calling = script(f"import keras.src.ops; keras.src.ops.{name}()")
    error = quick_workers.run(calling, "numpy", timeout=0.5).error
    assert (error.type, error.stage, error.frames[-1].function) == (kind, "call", name)


def test_a_file_gives_its_status_and_output(quick_workers):
    assert quick_workers.run_file("print('said'); raise SystemExit(3)", "numpy") == (3, "said\n")


@pytest.mark.parametrize("code", ["np.empty(3 << 30, 'uint8')", "os.kill(os.getpid(), 9)"])
def test_running_out_of_memory_is_no_crash(quick_workers, code):
    assert "MemoryError" in quick_workers.run(script(f"import os; {code}"), "numpy").error.type


def test_a_child_that_keeps_too_much_is_replaced(quick_workers, monkeypatch):
    monkeypatch.setattr("kerasfuzz.fuzz.executor.workers._WEIGHING_SECONDS", 0)
    first = value(quick_workers, "os.getpid()")
    quick_workers.run(script("np.little = np.ones(1 << 20, 'uint8')"), "numpy")
    assert value(quick_workers, "os.getpid()") == first
    quick_workers.run(script("np.much = np.ones(700 << 20, 'uint8')"), "numpy")
    assert value(quick_workers, "os.getpid()") != first


def test_a_server_that_dies_is_restarted_without_its_children(quick_workers):
    first = psutil.Process(value(quick_workers, "os.getppid()"))
    child = psutil.Process(value(quick_workers, "os.getpid()"))
    first.kill()
    wait_until(lambda: has_ended(first))
    second = value(quick_workers, "os.getppid()", clean=True)
    wait_until(lambda: has_ended(child))
    assert value(quick_workers, "os.getppid()") == second != first.pid


def test_a_worker_cannot_open_a_connection(quick_workers):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        for code in (f"socket.create_connection({address})", f"socket.socket().connect({address})"):
            error = quick_workers.run(script(f"import socket; {code}"), "numpy").error
            assert "no network" in error.message
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize("code", ["y = never_defined", "y = ("])
def test_a_mistake_in_our_script_is_no_error_of_keras(quick_workers, code):
    with pytest.raises(ToolError, match=r"NameError|SyntaxError"):
        quick_workers.run(script(code), "numpy")


@pytest.mark.parametrize(
    ("code", "words"), [("1 / 0", "ZeroDivisionError"), ("import os; os.abort()", "Crash")]
)
def test_a_module_that_cannot_be_imported_says_why(stand_in, tmp_path, code, words):
    (tmp_path / "mine.py").write_text(code)
    setup, why = Setup(stand_in, (str(tmp_path / "mine.py"),)), f"cannot import .*{words}"
    with Workers(setup, ["numpy"]) as workers, pytest.raises(InputError, match=why):
        value(workers, "1")


@pytest.mark.slow
def test_a_server_that_cannot_start_says_why(tmp_path):
    (tmp_path / "keras/src").mkdir(parents=True)
    (tmp_path / "keras/__init__.py").write_text("import os; os.write(2, b'farewell'); os._exit(1)")
    with (
        Workers(Setup(str(tmp_path)), ["numpy"]) as workers,
        pytest.raises(ToolError, match=r"starting\. farewell"),
    ):
        workers.warm_up()


def test_scratch_is_private_and_removed_even_with_a_long_tmpdir(stand_in, tmp_path, monkeypatch):
    (long := tmp_path / ("long" * 30)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(long))
    with Workers(Setup(stand_in), ["numpy"]) as workers:
        scratch = Path(value(workers, "os.getcwd()")).parents[1]
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o700
    assert not scratch.exists()


def test_line_coverage_is_saved_at_the_close(stand_in, tmp_path):
    with Workers(Setup(stand_in, coverage_folder=str(tmp_path)), ["numpy"]) as workers:
        workers.run(script("import keras.src.ops; keras.src.ops.sign(-1)"), "numpy")
    measurer = coverage.Coverage(tmp_path / ".coverage", config_file=False)
    measurer.combine()
    assert (8, 9) in measurer.get_data().arcs(f"{stand_in}/keras/src/ops/__init__.py")


def test_only_backends_with_devices_take_one():
    with pytest.raises(InputError, match="only jax, torch and tensorflow take a device"):
        checked(["numpy:gpu"])


def test_a_tracer_that_outlives_a_symbolic_call_is_probed_with_plain_sizes(workers):
    leaking = script(
        "y = []; keras.src.backend.compute_output_spec(y.append, keras.Input((3,)))", "y"
    )
    assert workers.probe(leaking, "jax").values["y"][0].shape == (None, 3)


@pytest.mark.slow
def test_real_keras_is_probed_run_and_described():
    relu = script("y = keras.ops.relu(np.array([-1.0, 2.0], 'float32'))", "y")
    with Workers(Setup(traces_edges=True), ["jax"]) as workers:
        probed, run = workers.probe(relu, "jax"), workers.run(relu, "jax")
        assert "keras.ops.relu" in workers.registry.catalog
    assert (probed.values["y"][0].shape, probed.values["y"][0].data) == ((2,), None)
    assert run.values["y"][0].data.tolist() == [0, 2]
    relu_function = function_number("keras/src/ops/nn.py", "relu")
    assert relu_function in {edge >> ORDINAL_BITS for edge in probed.edges}
