"""A Python script in the place of a case, on real Keras."""

import textwrap

import pytest

from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.replay import replay_source
from kerasfuzz.fuzz.modes.sources import Source, sources
from kerasfuzz.triage.findings import Findings

HEADER = "import keras\nimport numpy as np\n"


@pytest.fixture(scope="module")
def numpy_workers():
    with Workers(Setup(), ["numpy"]) as workers:
        yield workers


@pytest.fixture
def replayed(numpy_workers, tmp_path):
    def replay(code, header=HEADER):
        (path := tmp_path / "train.py").write_text(header + textwrap.dedent(code).lstrip())
        return replay_source(numpy_workers, Source(path, is_script=True))

    return replay


def test_only_a_script_that_is_named_is_one(tmp_path):
    (script := tmp_path / "train.py").write_text("raise SystemExit")
    found = sources([str(tmp_path), str(script)], Findings(tmp_path / "out"))
    assert list(found) == [Source(script, is_script=True)]


def test_a_failure_inside_the_users_layer_comes_back_as_the_keras_call(replayed):
    done = replayed("""
        class Block(keras.Layer):
            def call(self, x):
                return keras.ops.cast(x, "float32")

        class Norm(keras.layers.Wrapper):
            def call(self, x):
                return self.layer(x, mask=keras.ops.any(x > 0, -1))

        model = keras.Sequential([Block(), Norm(keras.layers.BatchNormalization())])
        model(np.ones((512, 100, 1)), training=True)
    """)
    assert done.outcome == "finding", done.reason
    assert [(x.kind, x.target) for x in done.failures] == [
        ("backend-error", "keras.layers.BatchNormalization")
    ]
    assert done.failures[0].call.args["inputs"].size < 100
    assert [line.line for line in done.lines] == [9]


@pytest.mark.parametrize(
    ("code", "header", "words"),
    [
        ("x = 1\ny = (\n", "", ["line 2", "SyntaxError", "the fault is in the script"]),
        (
            "layer = keras.layers.Conv2D(4, 3)\nlayer(np.ones((64, 784)))",
            HEADER,
            ["line 4", "the fault is in the script: for Conv2D, `inputs`"],
        ),
    ],
)
def test_the_scripts_own_fault_is_named_with_its_line(replayed, code, header, words):
    done = replayed(code, header)
    assert done.outcome == "error"
    assert all(each in done.reason for each in words), done.reason


def test_a_silent_wrong_result_shrinks_to_a_few_lines_of_python(kerasfuzz, tmp_path):
    (tmp_path / "quiet.py").write_text(
        HEADER + "print(keras.ops.take(np.random.rand(300, 48), np.array([-3, -1])))\n"
    )
    done = kerasfuzz("minimize", "quiet.py", "--backend", "torch")
    assert done.returncode == 0, done.stderr
    assert "# From quiet.py:3" in done.stdout and "#   y = keras.ops.take(" in done.stdout
    assert done.stdout.startswith("# wrong-value") and "\ntarget: keras.ops.take\n" in done.stdout
