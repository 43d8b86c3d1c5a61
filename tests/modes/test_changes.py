"""Finding what changed, and aiming at it. The trees here are toys, and nothing is run."""

import random
from dataclasses import replace

import numpy as np
import pytest

from kerasfuzz.corpus.api import Api, Site
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.traces import Trace
from kerasfuzz.corpus.yaml_form import parse_case
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS, function_number
from kerasfuzz.fuzz.feedback.signal import Signal, Way
from kerasfuzz.fuzz.modes.diff.aim import Aim
from kerasfuzz.fuzz.modes.diff.changes import Change, changes_between, modules_of
from kerasfuzz.fuzz.modes.diff.state import AimedState

SOURCE = '''\
LIMIT = 3


class Gate:
    def call(self, x, scale=1):
        """Scales."""
        def inner(y):
            return y * scale
        if x:
            x += 1
        x += 2
        return inner(x)

    def size(self):
        return LIMIT
'''
FILE = "keras/src/layers/gate.py"


@pytest.fixture
def changes(tmp_path):
    def between(head, head_file=FILE):
        for side, file, text in (("base", FILE, SOURCE), ("head", head_file, head)):
            (tmp_path / side / file).parent.mkdir(parents=True)
            (tmp_path / side / file).write_text(text)
        return changes_between(tmp_path / "base/keras", tmp_path / "head/keras")

    return between


def test_comments_docstrings_and_layout_are_no_change(changes):
    assert changes("# New.\n" + SOURCE.replace("Scales.", "Other.").replace("(x)", "(\nx)")) == []


def test_a_moved_file_is_no_change(changes):
    assert changes(SOURCE, "keras/src/layers/core/gate.py") == []


@pytest.mark.parametrize(
    ("old", "new", "functions", "lines"),
    [
        ("x += 1", "x -= 1", ["Gate.call"], [10]),
        ("scale=1", "scale=2", ["Gate.call"], [5]),
        ("y * scale", "y / scale", ["Gate.call.<locals>.inner"], [8]),
        ("        x += 2", "            x += 2", ["Gate.call"], [11]),
        ("        x += 2\n", "", ["Gate.call"], [11]),
        ("LIMIT = 3", "LIMIT = 4", ["Gate.size"], [1]),
        (
            "def size(self):\n        return LIMIT",
            "",
            ["Gate.call", "Gate.call.<locals>.inner"],
            [],
        ),
    ],
)
def test_an_edit_is_traced_to_its_functions_and_lines(changes, old, new, functions, lines):
    [change] = changes(SOURCE.replace(old, new))
    assert change.functions == {function_number(FILE, name) for name in functions}
    assert [each.start for each in change.statements] == lines
    assert modules_of([change]) == ("keras.src.layers.gate",)


def test_a_syntax_error_names_the_file(changes):
    with pytest.raises(InputError, match=r"gate\.py"):
        changes("def (")


def change_in(file, name):
    return Change(f"keras/src/{file}", name, True, frozenset([function_number(file, name)]), ())


def signal_of(change, oracle=""):
    edges = np.array([function << ORDINAL_BITS | 2 for function in change.functions])
    return Signal.of({Way("torch", oracle): [edges << 3]})


APIS = [
    Api("keras.ops.add", "function"),
    Api("keras.ops.sum", "function"),
    Api("keras.layers.Gate", "layer", sites={"call": Site(FILE, 5, "Gate.call")}),
    Api("keras.Model.fit", "method"),
]


def first_round(aim):
    return [aim.next_visit(random.Random(0)) for _ in range(10)]


def test_a_rare_change_outweighs_one_that_every_target_reaches():
    rare, common = change_in("ops/a.py", "rare"), change_in("ops/a.py", "common")
    aim = Aim([rare, common], APIS, ["torch"])
    for api in APIS:
        aim.learn(api.name, signal_of(common))
    aim.learn("keras.ops.sum", signal_of(rare))
    aim.learn("keras.layers.NotSelected", signal_of(rare))
    weights = aim.weights("torch")
    assert weights["keras.ops.sum"] > 3 * weights["keras.ops.add"] > 0


@pytest.mark.parametrize(
    ("file", "name", "first"),
    [
        ("layers/gate.py", "helper", "keras.layers.Gate"),
        ("backend/jax/numpy.py", "sum", "keras.ops.sum"),
        ("backend/jax/numpy.py", "_sum", "keras.ops.sum"),
        ("trainers/trainer.py", "Trainer.step", "keras.Model.fit"),
    ],
)
def test_the_survey_starts_with_the_likeliest_target(file, name, first):
    surveys = (x for x in first_round(Aim([change_in(file, name)], APIS, ["jax"])) if not x.checks)
    assert next(surveys).target == first


def test_a_change_in_one_backend_is_sought_on_that_backend():
    aim = Aim([change_in("backend/jax/numpy.py", "sum")], APIS, ["torch", "jax"])
    assert {(visit.guide, *visit.backends) for visit in first_round(aim)} == {("jax", "jax")}


def test_a_changed_edge_is_new_until_a_program_that_takes_it_is_compared(tmp_path):
    change = change_in("ops/a.py", "rare")
    aim, program = Aim([change], APIS, ["torch"]), parse_case(b"{target: keras.ops.sum, call: {}}")
    state = AimedState(tmp_path, aim)
    assert [state.observe(program, "", signal_of(change), 1) for _ in range(2)] == [True, True]
    aim.learn("keras.ops.sum", signal_of(change, "errors"))
    assert not state.observe(program, "", signal_of(change), 1)


def test_a_run_is_nearer_to_a_missed_line_for_each_test_that_it_has_passed():
    change = replace(
        change_in("ops/a.py", "rare"),
        statements=(range(4, 5),),
        guards=((range(2, 3), range(3, 4)),),
        callers=frozenset([1]),
    )
    aim, [function] = Aim([change], APIS, ["torch"]), change.functions
    runs = [{(function, 2), (function, 3)}, {(function, 2)}, {(1, 9)}, set()]
    distances = [aim.distance(Trace(frozenset(lines))) for lines in runs]
    assert distances == sorted(set(distances)) and distances[0] == 1
    aim.lines.add((function, 4))
    assert aim.distance(Trace()) == 0


def test_a_change_that_every_call_passes_through_is_aimed_at_models_too():
    change = change_in("layers/layer.py", "Layer.build")
    aim = Aim([change], [*APIS, Api("keras.Model", "model")], ["torch"])
    for api in APIS:
        aim.learn(api.name, signal_of(change))
    weights = aim.weights("torch")
    assert weights["keras.Model"] > 2 * weights["keras.ops.add"]
