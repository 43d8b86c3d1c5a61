"""`kerasfuzz check` reports each ordinary mistake once, at its own line, and passes sound code."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.cli.options import setup_for
from kerasfuzz.fuzz.cli.progress import Quiet
from kerasfuzz.fuzz.engine import jobs
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.brief import in_brief
from kerasfuzz.fuzz.modes.check.examination import Examination
from kerasfuzz.fuzz.modes.check.inputs import Input
from kerasfuzz.fuzz.modes.check.porting import Batch, compare
from kerasfuzz.fuzz.modes.check.request import Request
from tests.executor.jobs import script
from tests.modes.inline import InlinePool, budget

FIXTURES = Path(__file__).parents[1] / "fixtures"
MISTAKES, SOUND, MODELS = (FIXTURES / f"{name}.py" for name in ("mistakes", "sound", "user_models"))


@pytest.fixture(scope="module")
def own_workers():
    with Workers(setup_for(None, map(str, (MISTAKES, SOUND, MODELS))), ["torch"]) as workers:
        yield workers


@pytest.fixture
def examine(own_workers, tmp_path, monkeypatch):
    def examination(subject, inputs=(), accept=(), backends=("torch",)):
        monkeypatch.setattr(own_workers, "backends", list(backends))
        return Examination(
            own_workers, Request.parse(subject, (), inputs, accept), budget(tmp_path, 0)
        )

    return examination


def causes(examination):
    checks = (check for subject in examination.subjects for check in subject.checks())
    failures = (x for check in checks for x in jobs.check(examination.judge, check).failures)
    return {(each.category, each.place.function.rpartition(".")[2]) for each in failures}


def summary(examination):
    return examination.summaries(examination.run(InlinePool(), Quiet()))[0]


@pytest.mark.parametrize(
    ("name", "broken", "method", "backends"),
    [
        ("AttentionPool", "masks", "call", ["torch"]),
        ("AlwaysNoisy", "inference", "call", ["torch"]),
        ("RunningPeak", "inference", "call", ["torch"]),
        ("SameNoise", "randomness", "call", ["torch"]),
        ("NumpyNoise", "randomness", "call", ["jax"]),
        ("LostRate", "save and load", "get_config", ["torch"]),
        ("SingleOffset", "mixed precision", "call", ["torch"]),
        ("SingleOffset", "mixed precision", "call", ["tensorflow"]),
        ("LazyProjection", "runs", "call", ["torch"]),
        ("UnbuiltHead", "save and load", "build", ["torch"]),
        ("PythonBranch", "compiled", "call", ["jax"]),
        ("Hits", "reset", "reset_state", ["jax"]),
        ("SummedHuber", "sample weights", "call", ["torch"]),
        ("bare_log_loss", "backends agree", "bare_log_loss", ["torch"]),
        ("root", "gradients", "root", ["torch"]),
        ("StepDecay", "compiled", "__call__", ["jax"]),
        ("SingleOnes", "shapes", "__call__", ["torch"]),
        ("UnsummedPenalty", "shapes", "__call__", ["torch"]),
        ("ForgetfulClip", "save and load", "__call__", ["torch"]),
        ("JaxLogger", "runs", "on_epoch_end", ["torch", "jax"]),
        ("Idle", "training", "train_step", ["jax"]),
    ],
)
def test_a_mistake_has_one_property_and_one_place(examine, name, broken, method, backends):
    assert causes(examine(f"{MISTAKES}:{name}", backends=backends)) == {(broken, method)}


def test_sound_code_of_each_kind_passes_and_the_rest_has_a_reason(examine):
    examination = examine(str(SOUND))
    assert causes(examination) == set()
    assert {subject.target.api.role for subject in examination.subjects} == {
        *("layer", "loss", "metric", "activation", "callback"),
        *("schedule", "initializer", "regularizer", "constraint"),
    }
    left = {name.removeprefix("sound.") for name in examination.unchecked}
    assert left == {"Pair", "Settings", "block", "as_list"}


def test_a_failure_says_how_to_fix_it_and_how_to_accept_it(examine):
    failed = summary(examine(f"{MISTAKES}:AlwaysNoisy"))
    assert failed.note.startswith("inference; drops masks; not exercised: backends agree")
    [fault] = [fault for verdict in failed.verdicts for fault in verdict.faults]
    assert "Hand `training` on" in str(fault.details) and "--accept inference" in str(fault.details)
    assert summary(examine(f"{MISTAKES}:AlwaysNoisy", accept=["inference"])).outcome == "ok"
    with pytest.raises(InputError, match="did you mean inference"):
        examine(f"{MISTAKES}:AlwaysNoisy", accept=["inferense"])


def test_names_that_are_no_parameters_are_the_keys_of_a_dict(examine):
    example = examine(f"{SOUND}:Pair", ["left=2,3", "right=2,4"]).subjects[0].example
    expected = "Pair()(inputs={'left': float32[2, 3], 'right': float32[2, 4]})"
    assert in_brief(example.alone()) == expected


@pytest.mark.parametrize(
    "text", ["{'a': (None, 3), 'b': [(2,), '2,4']}", "{a: [2, 3], b: [[2], 2x4]}"]
)
def test_nested_inputs_are_read_as_python_or_as_yaml(text):
    assert Input.parse(text).value == {"a": Tensor((2, 3)), "b": [Tensor((2,)), Tensor((2, 4))]}


def test_a_batch_of_ones_own_shows_the_first_layer_that_diverges(own_workers, tmp_path):
    model, data = str(tmp_path / "tower.keras"), tmp_path / "batch.npz"
    saving = script(f"import user_models\nuser_models.tower().save({model!r})")
    assert not own_workers.run(saving, "torch").error
    np.savez(data, price=np.ones((3, 4)), size=np.ones((3, 6)))
    np.save(tmp_path / "wrong.npy", np.ones((3, 9)))
    with Workers(setup_for(None, [model, str(MODELS)]), ["jax", "numpy"]) as workers:
        api = Request.parse(model).api(workers.registry.catalog)
        base, columns = compare(workers, api, Batch.read(str(data)))
        assert (base, columns["numpy"].first_to_diverge) == ("jax", "moody (Moody)")
        assert columns["numpy"].differences["first (Dense)"] < 1e-5
        with pytest.raises(InputError, match=r"does not run on wrong\.npy"):
            compare(workers, api, Batch.read(str(tmp_path / "wrong.npy")))


def test_a_file_that_is_no_batch_is_refused(tmp_path):
    np.savez(tmp_path / "uneven.npz", a=np.ones((2, 1)), b=np.ones((3, 1)))
    np.save(tmp_path / "pickled.npy", np.array([{}]))
    for name in ("uneven.npz", "pickled.npy", "missing.npy"):
        with pytest.raises(InputError, match=name):
            Batch.read(str(tmp_path / name))


def test_a_layer_whose_statistics_move_in_training_logs_the_right_loss(examine):
    examination = examine(f"{SOUND}:Centering")
    *_, trained = examination.subjects[0].checks()
    *steps, fit = trained.program.steps
    whole = replace(fit, method="train_on_batch", args={name: fit.args[name] for name in "xy"})
    check = jobs.Check(Program((*steps, whole)), ["torch"], ["logged_loss"])
    checked = jobs.check(examination.judge, check)
    assert (
        not checked.failures and ("sound.Centering", "logged_loss", "torch") in checked.observations
    )
