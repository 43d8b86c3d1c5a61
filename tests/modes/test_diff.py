"""The installed Keras against a copy with planted edits, on the numpy backend."""

import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.yaml_form import parse_case, read_case
from kerasfuzz.fuzz.cli.progress import Quiet
from kerasfuzz.fuzz.engine import jobs
from kerasfuzz.fuzz.engine.engine import Engine
from kerasfuzz.fuzz.engine.investigation import investigate
from kerasfuzz.fuzz.engine.jobs import Check
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.diff.changes import changes_between
from kerasfuzz.fuzz.modes.diff.judge import VersionsJudge
from kerasfuzz.fuzz.modes.diff.lines import by_file
from kerasfuzz.fuzz.modes.diff.listing import Listing
from kerasfuzz.fuzz.modes.diff.plan import plan_diff, side
from kerasfuzz.fuzz.oracles.table import CHEAP_ORACLES
from tests.modes.inline import InlinePool, budget

RESCALING, REPEAT = "layers/preprocessing/rescaling.py", "layers/reshaping/repeat_vector.py"
PREDICT = "        # Create an iterator that yields batches of input data.\n"
WRONG_OFFSET = (RESCALING, "* scale + offset", "* scale + offset + 1")
EDITS = [
    WRONG_OFFSET,
    (RESCALING, "(3 - len(scale_shape))", "(-len(scale_shape) + 3)"),
    (REPEAT, "min_value=1", "min_value=2"),
    (REPEAT, "(input_shape[0], self.n, input", "(input_shape[0], self.n + (self.n == 5), input"),
    (REPEAT, "n, **kwargs):", "n, spare=0, **kwargs):"),
    (REPEAT, "self.input_spec =", "self.spare = spare\n        self.input_spec ="),
    (REPEAT, "5), input_shape[1])", "5), input_shape[1] + self.spare)"),
    ("layers/normalization/unit_normalization.py", "inputs", "data"),
    (
        "layers/normalization/batch_normalization.py",
        "mean * (1.0 - self.momentum)",
        "mean * (2.0 - self.momentum)",
    ),
    ("layers/regularization/gaussian_noise.py", "stddev=self.stddev", "stddev=2 * self.stddev"),
    (
        "backend/numpy/trainer.py",
        PREDICT,
        "        if batch_size == 3:\n            raise ValueError('No.')\n",
    ),
]
TRAIN = (
    ", train: {loss: {object: keras.losses.MeanSquaredError}, y: {tensor: [4, 2]}, batch_size: 3}"
)


def layer(name, init, call="", more="", inputs="inputs"):
    call = f"{inputs}: {{tensor: [4, 3], static: [null, 3]}}, {call}"
    text = f"{{target: keras.layers.{name}, init: {{{init}}}, call: {{{call}}}{more}}}"
    return parse_case(text.encode())


RESCALED = layer("Rescaling", "scale: 2.5, offset: 0.25")
WRONG_SHAPE = layer("RepeatVector", "n: 5")


@pytest.fixture(scope="module")
def head(edited_keras):
    return edited_keras(*EDITS)


@pytest.fixture(scope="module")
def changes(head):
    return changes_between(keras_folder(Setup()), Path(head, "keras"))


@pytest.fixture(scope="module")
def edited(head, changes):
    with side(Setup(head), changes, ["numpy"]) as workers:
        yield workers


@pytest.fixture
def judge(workers, edited, changes, monkeypatch):
    monkeypatch.setattr(workers, "backends", ["numpy"])
    return VersionsJudge(edited, workers, frozenset(f for c in changes for f in c.functions))


@pytest.fixture
def compare(judge, changes, tmp_path):
    def listing(name, executions, base=judge.base, head=judge.workers, changes=changes, **fields):
        plan = plan_diff(base, head, changes, [name], budget(tmp_path, executions))
        plan.schedule.mix = replace(plan.schedule.mix, composed=0, trained=0)  # For speed.
        (engine := Engine(replace(plan, **fields), InlinePool(), Quiet())).run()
        return Listing(engine, changes, tmp_path / "diff")

    return listing


def check_of(program):
    return Check(program, ["numpy"], [*CHEAP_ORACLES, "training"])


def deltas(judge, program):
    return [(f.category, f.symptom_in_words) for f in jobs.check(judge, check_of(program)).failures]


@pytest.mark.parametrize(
    ("program", "category", "symptom"),
    [
        (RESCALED, "changed result", "value"),
        (layer("GaussianNoise", "stddev: 0.5", "training: true"), "changed result", "value"),
        (WRONG_SHAPE, "new failure", "static-shape"),
        (layer("RepeatVector", "n: 2, spare: 1"), "new failure", "static-shape"),
        (layer("RepeatVector", "n: 1"), "newly refused", "call"),
        (layer("Dense", "units: 2", more=TRAIN), "newly refused", "predict"),
    ],
)
def test_each_planted_edit_falls_in_its_category(judge, program, category, symptom):
    assert deltas(judge, program) == [(category, symptom)]


def test_a_change_that_shows_only_in_the_variables_is_listed(judge):
    check = Check(layer("BatchNormalization", "", "training: true"), ["numpy"], ["errors"])
    [found] = jobs.check(judge, check).failures
    assert (found.category, found.symptom_in_words) == ("changed result", "state value")


def test_a_comparison_starts_from_the_shipped_entries_that_reach_a_change(judge, changes, tmp_path):
    own = [change for change in changes if change.name == "GaussianNoise.call"]
    plan = plan_diff(judge.base, judge.workers, own, [], budget(tmp_path, 0))
    indexed = [each for each in plan.examples if each.target]
    assert indexed[0].program.target == "keras.layers.GaussianNoise"


def test_a_failure_is_not_put_down_to_a_new_parameter_that_it_does_not_need(judge):
    assert deltas(judge, layer("RepeatVector", "n: 5, spare: 0")) == []


def test_the_other_way_round_a_failure_is_fixed_and_nothing_new(judge, compare):
    sides = {"base": judge.workers, "head": judge.base, "changes": []}
    listing = compare("keras.layers.Dense", 0, **sides, examples=[check_of(WRONG_SHAPE)])
    [(path, report)] = listing.entries.items()
    assert (path.parent.name, report.symptom) == ("fixed", "static-shape")
    assert not listing.has_news()


@pytest.mark.parametrize(
    "program",
    [
        layer("RepeatVector", "n: 2"),
        layer("RepeatVector", "n: -1"),
        layer("Dropout", "rate: 0.5", "training: true"),
        layer("UnitNormalization", "", inputs="data"),
    ],
    ids=["unaffected", "refused by both", "random", "renamed argument"],
)
def test_what_behaves_alike_is_not_listed(judge, program):
    comparison = judge.comparison(judge.trial(program, ["numpy"]), "numpy", ["numpy"])
    assert comparison.base and comparison.head
    assert deltas(judge, program) == []


def test_a_difference_is_minimized(judge):
    done = investigate(judge, *jobs.check(judge, check_of(RESCALED)).failures)
    assert done.is_fixed_point
    assert list(done.failure.call.init) == ["scale"]
    assert done.failure.call.args["inputs"].size == 1


def test_reached_lines_are_told_from_missed_ones(judge, head, changes):
    run = jobs.check(judge, check_of(RESCALED)).observations
    found = by_file(changes, run)[f"keras/src/{RESCALING}"]
    source = Path(head, "keras/src", RESCALING).read_text().splitlines()
    assert ["offset + 1" in source[line - 1] for line in found.reached] == [True]
    assert ["reshape" in source[line - 1] for line in found.missed] == [True]


@pytest.mark.parametrize("name", ["layers.RandomFlip", "ops.empty", "layers.Rescaling"])
def test_a_search_of_one_version_against_itself_lists_nothing(compare, edited, name):
    listing = compare(f"keras.{name}", 100, base=edited, changes=[])
    assert listing.tally.checks and not listing.tally.counts["failures"]
    assert not listing.has_news()


def test_a_search_lists_each_kind_of_difference_once(compare):
    listing = compare("keras.layers.RepeatVector", 300)
    found = [(report.category, report.symptom) for report in listing.entries.values()]
    assert ("newly refused", "call") in found and len(found) == len(set(found))
    assert listing.has_news()


def test_a_search_that_reaches_no_change_is_not_green(compare):
    listing = compare("keras.ops.negative", 20)
    assert listing.tally.checks and (listing.reached, listing.changed > 0) == (0, True)
    with pytest.raises(ToolError, match="no compared case reached the changed code"):
        listing.has_news()


def test_a_difference_that_is_not_yet_minimized_is_not_green(compare):
    listing = compare("keras.layers.Rescaling", 1, examples=[check_of(RESCALED)], overtime=0)
    assert not listing.entries and listing.pending.targets == [RESCALED.target]
    with pytest.raises(ToolError, match="before every difference was judged"):
        listing.has_news()


def test_both_sides_have_started_before_the_time_counts(changes, head, tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(Workers, "handshake", lambda self, backend: started.append(self))
    sides = [side(setup, changes, ["numpy"]) for setup in (Setup(), Setup(head))]
    with sides[0], sides[1]:
        plan_diff(*sides, changes, ["keras.ops.negative"], budget(tmp_path, 0))
    assert started == sides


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
