"""The installed Keras against a copy with planted edits, on the numpy backend."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from corpus.values import Case, Object, Tensor
from corpus.yaml_form import read_case
from fuzz.executor.catalogs import keras_folder
from fuzz.executor.protocol import Setup
from fuzz.executor.workers import Workers
from fuzz.modes.diff.aim import Aim
from fuzz.modes.diff.changes import changes_between, modules_of
from fuzz.modes.diff.deltas import Comparison
from fuzz.modes.diff.lines import Lines
from fuzz.modes.diff.search import Search
from fuzz.modes.diff.settling import CHEAP_ORACLES, settle
from fuzz.modes.diff.sides import Labs

RESCALING, REPEAT = "layers/preprocessing/rescaling.py", "layers/reshaping/repeat_vector.py"
PREDICT = "        # Create an iterator that yields batches of input data.\n"
WRONG_OFFSET = (RESCALING, "* scale + offset", "* scale + offset + 1")
EDITS = [
    WRONG_OFFSET,
    (RESCALING, "(3 - len(scale_shape))", "(-len(scale_shape) + 3)"),
    (REPEAT, "min_value=1", "min_value=2"),
    (REPEAT, "(input_shape[0], self.n, input", "(input_shape[0], self.n + (self.n == 5), input"),
    ("layers/normalization/unit_normalization.py", "inputs", "data"),
    (
        "backend/numpy/trainer.py",
        PREDICT,
        "        if batch_size == 3:\n            raise ValueError('No.')\n",
    ),
]
X = {"inputs": Tensor((4, 3), static=(None, 3))}
RESCALED = Case("keras.layers.Rescaling", {"scale": 2.5, "offset": 0.25}, X)
WRONG_SHAPE = Case("keras.layers.RepeatVector", {"n": 5}, X)
TRAIN = {"loss": Object("keras.losses.MeanSquaredError"), "y": Tensor((4, 2)), "batch_size": 3}


@pytest.fixture(scope="module")
def head(edited_keras):
    return edited_keras(*EDITS)


@pytest.fixture(scope="module")
def changes(head):
    return changes_between(keras_folder(Setup()), Path(head, "keras"))


@pytest.fixture(scope="module")
def labs(workers, head, changes):
    setup = Setup(head, traces_edges=True, traced_modules=modules_of(changes), preloads=True)
    with Workers(setup, ["numpy"]) as edited:
        yield Labs(workers, edited)


def delta_of(labs, case):
    return Comparison(labs, case, "numpy").delta([*CHEAP_ORACLES, "training"])


@pytest.mark.parametrize(
    ("case", "category", "kind"),
    [
        (RESCALED, "changed result", "value"),
        (WRONG_SHAPE, "new failure", "static-shape"),
        (Case("keras.layers.RepeatVector", {"n": 1}, X), "newly refused", "call"),
        (Case("keras.layers.Dense", {"units": 2}, X, train=TRAIN), "newly refused", "predict"),
    ],
)
def test_each_planted_edit_falls_in_its_category(labs, case, category, kind):
    delta = delta_of(labs, case)
    assert (delta.category, delta.kind, delta.is_new) == (category, kind, True)


def test_the_other_way_round_a_failure_is_fixed_and_nothing_new(labs):
    delta = delta_of(Labs(labs.head, labs.base), WRONG_SHAPE)
    assert (delta.category, delta.kind, delta.is_new) == ("fixed", "static-shape", False)


@pytest.mark.parametrize(
    "case",
    [
        Case("keras.layers.RepeatVector", {"n": 2}, X),
        Case("keras.layers.RepeatVector", {"n": -1}, X),
        Case("keras.layers.Dropout", {"rate": 0.5}, X | {"training": True}),
        Case("keras.layers.UnitNormalization", {}, X),
    ],
    ids=["unaffected", "refused by both", "random", "renamed argument"],
)
def test_what_behaves_alike_is_not_listed(labs, case):
    comparison = Comparison(labs, case, "numpy")
    assert comparison.base and comparison.head
    assert comparison.delta(CHEAP_ORACLES) is None


def test_a_difference_is_minimized(labs):
    settled = settle(labs, delta_of(labs, RESCALED), seconds=300)
    assert settled.is_fixed_point
    assert list(settled.delta.case.init) == ["scale"]
    assert settled.delta.case.call["inputs"].size == 1


def test_reached_lines_are_told_from_missed_ones(labs, head, changes):
    lines = Lines(Aim(changes, [labs.head.registry[RESCALED.target].api], ["numpy"]))
    comparison = Comparison(labs, RESCALED, "numpy")
    comparison.delta([])
    lines.trace(comparison.head)
    found = lines.by_file(changes)[f"keras/src/{RESCALING}"]
    source = Path(head, "keras/src", RESCALING).read_text().splitlines()
    assert ["offset + 1" in source[line - 1] for line in found.reached] == [True]
    assert ["reshape" in source[line - 1] for line in found.missed] == [True]


def test_a_search_of_one_version_against_itself_lists_nothing(labs):
    names = ("keras.layers.RandomFlip", "keras.ops.empty", "keras.layers.Rescaling")
    aim = Aim([], [labs.head.registry[name].api for name in names], ["numpy"])
    search = Search(Labs(labs.head, labs.head), aim, deadline=0, on_found=print)
    for seed in range(2):
        search.work(seed)
    assert search.compared
    assert (search.listing.entries, search.slips) == ([], [])


def test_the_command_finds_a_fault_unaided_and_keeps_it_on_ctrl_c(edited_keras, tmp_path):
    words = ["--base", keras_folder(Setup()), "--head", edited_keras(WRONG_OFFSET)]
    words += ["--backend", "numpy", "--jobs", "1", "--seed", "1", "--time", "10m"]
    command = [Path(sys.executable).with_name("kerasfuzz"), "diff", *words]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        found = next(line for line in process.stdout if line.startswith("found"))
        process.send_signal(signal.SIGTERM)  # Like Ctrl-C, which a background job ignores.
        summary = process.stdout.read()
    assert process.returncode == 130
    assert "keras.layers.Rescaling" in found
    assert "Reached 1 of 1 changed line" in summary
    assert {read_case(path).target for path in tmp_path.glob("out/diff/*/*.yaml")} == {
        "keras.layers.Rescaling"
    }


def test_a_bad_version_is_blamed_on_its_own_option(kerasfuzz):
    result = kerasfuzz("diff", "--base", keras_folder(Setup()), "--head", "nowhere")
    assert result.returncode == 2
    assert result.stderr.startswith("error: --head nowhere:")
