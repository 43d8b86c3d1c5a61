"""`kerasfuzz record` on real Keras."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kerasfuzz.corpus.formats import digest
from kerasfuzz.corpus.store import Store, case_files
from kerasfuzz.corpus.values import Tensor, tensors
from kerasfuzz.fuzz.cli.progress import Quiet
from kerasfuzz.fuzz.engine import jobs
from kerasfuzz.fuzz.engine.engine import Engine
from kerasfuzz.fuzz.modes.run import plan_run
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.modes.inline import InlinePool, budget

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(Path(__file__).parents[1] / "fixtures/recorded_script.py", folder / "train.py")
    (folder / "corpus.py").write_text("WORDS = 'my own'")
    command = [Path(sys.executable).with_name("kerasfuzz"), "record", "--", "train.py", "--fast"]
    environment = os.environ | {"KERAS_BACKEND": "torch"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return done, Store(folder / "out/corpus")


def cases(recorded, target):
    return list(recorded[1].entries(target).values())


def test_the_script_does_what_it_does_without_the_recorder(recorded):
    done, _ = recorded
    assert done.returncode == 7, done.stderr
    lines = ["arguments: ['--fast'] corpus: my own", "tensor([1.])", "refused"]
    assert done.stdout.splitlines() == lines


def test_a_call_past_the_limits_is_scaled_down_and_a_repeat_is_stored_once(recorded):
    (large,) = cases(recorded, "keras.layers.LayerNormalization")
    assert large.steps[0].args == {"epsilon": 0.5}
    assert list(tensors(large).values()) == [Tensor((4, 40), "float64")]
    assert len(cases(recorded, "keras.ops.tanh")) == 1


def test_only_data_that_a_failure_needs_is_stored(recorded):
    done, store = recorded
    text = "".join(path.read_text() for path in case_files(store.folder))
    assert "77.25" in text and "cholesky" in done.stderr.partition("holds your own data")[0]
    assert "private" not in text
    others = (x for name in store.targets if "cholesky" not in name for x in cases(recorded, name))
    assert not any(x.values for case in others for x in tensors(case).values())


def test_it_says_what_no_case_can_hold(recorded):
    assert "keras.layers.Lambda: `function` holds a lambda (train.py:19)" in recorded[0].stderr


def test_a_model_is_stored_with_all_that_was_done_to_it(recorded, workers):
    (model,) = (x for x in cases(recorded, "keras.layers.Dense") if "keras.Model.fit" in x.names)
    done = [model.callee(step).rpartition(".")[2] for step in (*model.calls, *model.model_steps)]
    assert " ".join(done) == "Dense add Dense Model compile fit save load_model predict"
    assert Trial(workers, model, ["torch"]).first_error("torch") is None


def test_a_campaign_starts_from_recorded_cases(recorded, workers, monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "backends", ["torch"])
    shutil.copytree(recorded[1].folder, tmp_path / "corpus")
    plan = plan_run(workers, budget(tmp_path, 1), ["torch"], ["keras.ops.t*"])
    first = Engine(plan, InlinePool(), Quiet()).search.next_step()
    probed = jobs.in_turn(plan.judge, [first.call])[0].result
    assert digest(probed[0].program) == recorded[1].paths("keras.ops.tanh")[0].stem
