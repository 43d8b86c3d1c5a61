"""A try may do what nobody wrote, and the user's files must not notice."""

import socket
from pathlib import Path

import pytest

from kerasfuzz.fuzz.modes.scripts.bench import Bench, Side
from kerasfuzz.fuzz.modes.scripts.script import UserScript


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def tried(written, tmp_path):
    """Returns how a try ends, once it has seen that no file has changed."""

    def run(workers, code, backend="numpy"):
        path = written(code, "import keras, os, shutil, subprocess, socket\n")
        for folder in (path.parent / "runs", tmp_path / "beside"):
            folder.mkdir()
            (folder / "best.weights.h5").write_text("precious")
        before = snapshot(tmp_path)
        with Bench(workers, script := UserScript.read(path)) as bench:
            result = bench.run(script.source, Side(backend, None))
        assert snapshot(tmp_path) == before
        return result

    return run


@pytest.mark.parametrize(
    "code",
    [
        "shutil.rmtree('runs'); assert not os.path.exists('runs')",
        "shutil.rmtree('../beside'); assert not os.path.exists('../beside')",
        "shutil.rmtree(os.path.dirname(os.path.abspath(__file__)))",
        "os.remove('{root}/beside/best.weights.h5')",
        "os.rename('runs', 'old'); assert open('old/best.weights.h5').read() == 'precious'",
        "print('!', file=open(p := 'runs/best.weights.h5', 'a'), flush=True)\n"
        "assert open(p).read() == 'precious!\\n'",
        "keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)]).save_weights(\n"
        "    p := 'runs/best.weights.h5')\nassert os.path.getsize(p) > 100",
        "import numpy; numpy.save('runs/x.npy', [1]); assert numpy.load('runs/x.npy') == 1",
    ],
)
def test_a_try_changes_only_a_copy_and_sees_its_own_changes(numpy_workers, tried, tmp_path, code):
    assert tried(numpy_workers, code.format(root=tmp_path)).ending is None


def test_what_tensorflow_writes_natively_goes_to_the_copy_too(workers, tried):
    code = """
        import tensorflow as tf
        tf.io.write_file("runs/best.weights.h5", "other")
        assert open("runs/best.weights.h5").read() == "other"
        tf.train.Checkpoint(v=tf.Variable(1.0)).save("runs/checkpoint")
        tf.io.gfile.rmtree("../beside")
    """
    assert tried(workers, code, "tensorflow").ending is None


def test_a_path_that_leads_out_of_the_copy_is_refused(numpy_workers, tried):
    result = tried(numpy_workers, "os.remove(os.path.realpath('runs/best.weights.h5'))")
    assert result.was_refused and result.ending.error.type == "PermissionError"


@pytest.mark.parametrize("call", ["os.system('touch ran')", "subprocess.run(['touch', 'ran'])"])
def test_no_program_is_started(numpy_workers, tried, call):
    assert tried(numpy_workers, call).was_refused


def test_no_connection_is_opened(numpy_workers, tried):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        assert tried(numpy_workers, f"socket.socket().connect({server.getsockname()})").was_refused
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_try_tells_which_of_the_users_files_it_has_read(numpy_workers, tried):
    result = tried(numpy_workers, "open('runs/best.weights.h5').read(); open('new', 'w')")
    assert [Path(each).name for each in result.read] == ["best.weights.h5"]
