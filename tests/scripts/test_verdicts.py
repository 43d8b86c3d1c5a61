"""Whose fault a script's failure is, on real Keras."""

import json

import pytest

from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.replay import replay_source
from kerasfuzz.fuzz.modes.sources import Source, sources
from kerasfuzz.triage.findings import Findings
from tests.scripts.conftest import HEADER


@pytest.fixture
def replayed(numpy_workers, written):
    def replay(code, header=HEADER, name="train.py", arguments=()):
        source = Source(written(code, header, name), is_script=True, arguments=arguments)
        return replay_source(numpy_workers, source)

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
        (
            """
            class Scale(keras.Layer):
                def __init__(self, units, **options):
                    super().__init__(**options)
                    self.units = units

                def call(self, x):
                    return keras.ops.tile(x, (1, self.units))

                def compute_output_shape(self, shape):
                    return shape

            model = keras.Sequential([keras.Input((3,)), Scale(2), keras.layers.Dense(1)])
            model(np.ones((4, 3)))
            """,
            HEADER,
            ["line 11", "Scale.compute_output_shape fails", "`kerasfuzz check`"],
        ),
    ],
)
def test_the_scripts_own_fault_is_named_with_its_line(replayed, code, header, words):
    done = replayed(code, header)
    assert done.outcome == "error"
    assert all(each in done.reason for each in words), done.reason


def test_without_evidence_it_could_not_tell(replayed):
    done = replayed("""
        total = sum(keras.layers.Dense(2)(np.ones((1, 3))).shape)
        assert total == 4
    """)
    report = done.script_finding
    assert (report.validity, report.backends) == ("unknown", ["numpy"])
    assert "all backends" not in report.title


def test_a_release_on_which_it_passes_is_a_witness(written, edited_keras):
    """The fault is planted."""
    edit = (
        "models/model.py",
        "for layer in self.layers:\n                if layer.name == name:",
        "for layer in self.layers[1:]:\n                if layer.name == name:",
    )
    path = written("keras.Sequential([keras.layers.Dense(1, name='d')]).get_layer('d')")
    with Workers(Setup(edited_keras(edit)), ["numpy"]) as workers:
        report = replay_source(workers, Source(path, is_script=True)).script_finding
    assert report.validity == "valid"
    assert "The same script passes on the installed Keras." in report.notes


def test_a_notebook_runs_without_its_magics_and_is_blamed_by_cell(replayed):
    texts = ["%matplotlib inline\n!pip install keras\nimport keras", "x = 1\nkeras.layers.Dens(x)"]
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [blank | {"source": text} for text in texts]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
    done = replayed(json.dumps(notebook), "", "notes.ipynb")
    assert "notes.ipynb, cell 2, line 2" in done.reason and "no such name" in done.reason


def test_a_script_gets_its_arguments(replayed):
    code = "import sys\nassert keras.ops.ones(int(sys.argv[2])).shape == (3,)"
    assert replayed(code, arguments=("--size", "3")).outcome == "pass"


def test_a_loss_that_is_not_finite_is_traced_to_its_line(replayed):
    done = replayed("""
        class Root(keras.Layer):
            def call(self, x):
                return keras.ops.log(x - 100)

        model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1), Root()])
        model.compile("sgd", "mse")
        model.evaluate(np.ones((4, 2)), np.ones((4, 1)))
    """)
    assert all(x in done.reason for x in ("line 5", "step 1", "`keras.ops.log` in Root")), done


def test_a_silent_wrong_result_shrinks_to_a_few_lines_of_python(kerasfuzz, tmp_path):
    (tmp_path / "quiet.py").write_text(
        HEADER + "print(keras.ops.take(np.random.rand(300, 48), np.array([-3, -1])))\n"
    )
    done = kerasfuzz("minimize", "quiet.py", "--backend", "torch")
    assert done.returncode == 0, done.stderr
    assert "# From quiet.py:3" in done.stdout and "#   y = keras.ops.take(" in done.stdout
    assert done.stdout.startswith("# wrong-value") and "\ntarget: keras.ops.take\n" in done.stdout


def test_a_clone_that_differs_from_its_model_speaks_against_keras(replayed):
    done = replayed("""
        class Add(keras.Layer):
            def call(self, x, extra=None):
                return x if extra is None else x + extra

        inputs = [keras.Input((8,)), keras.Input((8,), optional=True)]
        model = keras.Model(inputs, Add()(*inputs))
        keras.models.clone_model(model)([np.ones((2, 8)), None])
    """)
    report = done.script_finding
    assert (report.validity, report.kind) == ("valid", "roundtrip")
    assert report.target == "keras.models.clone_model"


def test_a_clone_is_not_expected_to_be_compiled(replayed):
    done = replayed("""
        model = keras.Sequential([keras.Input((2,)), keras.layers.Lambda(lambda x: x)])
        model.compile("sgd", "mse")
        keras.models.clone_model(model).evaluate(np.ones((2, 2)), np.ones((2, 2)))
    """)
    assert not done.script_finding or done.script_finding.validity == "unknown"
