"""`kerasfuzz check` on a package and on models, and `kerasfuzz.check`, over fixtures."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

import kerasfuzz
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.store import Store
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.cli.options import setup_for
from kerasfuzz.fuzz.cli.progress import Quiet
from kerasfuzz.fuzz.engine import jobs
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.brief import in_brief
from kerasfuzz.fuzz.modes.check.examination import Examination
from kerasfuzz.fuzz.modes.check.request import Request
from kerasfuzz.fuzz.modes.docstrings import snippets
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.executor.jobs import script
from tests.modes.inline import InlinePool, budget

FIXTURES = Path(__file__).parents[1] / "fixtures"
MODELS = FIXTURES / "user_models.py"


@pytest.fixture(scope="module")
def own_workers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "eager.py").write_text(
        "import keras\n"
        "SCALE = keras.ops.ones((1,))\n"
        "keras.config.set_image_data_format('channels_first')\n"
        "class Channels(keras.Layer):\n"
        "    def call(self, x):\n"
        "        assert keras.config.image_data_format() == 'channels_first'\n"
        "        return x * SCALE\n"
    )
    imports = [FIXTURES / "shelf", f"{MODELS}:tower", f"{MODELS}:no_model", folder / "eager.py"]
    with Workers(setup_for(None, map(str, imports)), ["numpy", "jax"]) as workers:
        yield workers


def test_each_class_of_a_package_gets_an_example_or_a_reason(own_workers, tmp_path, monkeypatch):
    monkeypatch.setattr(own_workers, "backends", ["numpy"])
    made = Step("new", "it", {"mode": "double"}, "shelf.Recorded")
    call = Step("call", "out", {"x": Tensor((64, 300))}, receiver="it")
    Store(tmp_path / "corpus").add(Program((made, call)))
    request = Request.parse(str(FIXTURES / "shelf"))
    examination = Examination(own_workers, request, budget(tmp_path, 0))

    examples = {in_brief(each.alone()) for each in examination.judge.examples.values()}
    assert examples > {
        'Recorded(mode="double")(x=float32[4, 16])',
        'Documented(direction="up")(x=ones float64[3, 5])',
        "Hinted(gain=0.5)(x=float32[2, 5, 8])",
    }
    summaries = examination.summaries(examination.run(InlinePool(), Quiet()))
    found = {x.name.removeprefix("shelf."): f"{x.outcome}: {x.note}" for x in summaries}
    assert {name for name, text in found.items() if text.startswith("ok")} == {
        *("Documented", "Hinted", "Recorded")
    }
    assert found["Halved"].startswith("FAILED: shapes; not exercised: ")
    assert found["SignDescent"].startswith("FAILED: save and load; not exercised: ")
    assert "base class" in found["Base"] and "needs secret" in found["Obscure"]
    assert "ModuleNotFoundError" in found["extras"]


def test_both_forms_of_an_example_are_read_from_a_docstring():
    doc = "Use:\n\n  ```python\n  if x:\n      y()\n  ```\n\n>>> z(\n...     1)\n2\n"
    assert snippets(doc) == ["if x:\n    y()\n", "z(\n    1)\n"]


def test_the_first_layer_at_which_backends_disagree_is_named(own_workers, tmp_path):
    examination = Examination(own_workers, Request.parse(f"{MODELS}:tower"), budget(tmp_path, 0))
    example = examination.subjects[0].example.alone()
    assert in_brief(example) == "tower()(inputs={'price': float32[2, 4], 'size': float32[2, 8]})"
    check = jobs.Check(example, own_workers.backends, ["values"])
    (failure,) = jobs.check(examination.judge, check).failures
    assert "first layer to differ is moody (Moody)" in examination.judge.reviewed(failure).notes[0]


def test_a_function_must_return_a_model(own_workers, tmp_path):
    with pytest.raises(InputError, match="does not return a Keras model"):
        Examination(own_workers, Request.parse(f"{MODELS}:no_model"), budget(tmp_path, 0))


def test_a_file_may_compute_and_change_settings_as_it_is_imported(own_workers):
    call = Step("call", "out", {"x": Tensor((2, 3))}, receiver="it")
    program = Program((Step("new", "it", api="eager.Channels"), call))
    for _ in range(2):
        assert Trial(own_workers, program, ["jax"]).first_error("jax") is None
    usual = script("assert keras.config.image_data_format() == 'channels_last'")
    assert own_workers.run(usual, "jax").error is None


def test_a_saved_model_is_checked_and_is_loaded_in_safe_mode(own_workers, tmp_path):
    for name, layer in {"model": "Dense(2)", "unsafe": "Lambda(lambda x: x)"}.items():
        model = f"keras.Sequential([keras.Input((3,)), keras.layers.{layer}])"
        assert not own_workers.run(
            script(f"{model}.save('{tmp_path}/{name}.keras')"), "numpy"
        ).error
    plain, unsafe = (str(tmp_path / f"{name}.keras") for name in ("model", "unsafe"))
    with Workers(setup_for(None, [plain, unsafe]), ["numpy"]) as workers:
        examination = Examination(workers, Request.parse(plain), budget(tmp_path, 0))
        (subject,) = examination.subjects
        assert in_brief(subject.example.alone()) == "model()(inputs=float32[2, 3])"
        example, *_, in_a_model = subject.checks()
        for check, name in ((example, "saved_model"), (in_a_model, "training")):
            checked = jobs.check(examination.judge, check)
            assert not checked.failures
            assert (subject.target.name, name, "numpy") in checked.observations
        with pytest.raises(InputError, match="Lambda"):
            Examination(workers, Request.parse(unsafe), budget(tmp_path, 0))


class Plain:
    pass


@pytest.mark.slow
def test_one_line_in_a_test_fails_with_the_minimal_repro(monkeypatch):
    """A class of the same name stands for the fixture's, so this process need not import Keras."""
    module = ModuleType("parts")
    module.__file__ = str(FIXTURES / "shelf/parts.py")
    monkeypatch.setitem(sys.modules, "parts", module)
    halved = type("Halved", (), {"__module__": "parts"})
    with pytest.raises(AssertionError, match=r"(?s)Halved fails `shapes`.*shelf.parts.Halved\(\)"):
        kerasfuzz.check(halved, (2, 4, 3), backends=["numpy"], executions=0)


@pytest.mark.parametrize(
    ("subject", "init", "message"),
    [
        (Plain(), {}, "give the class"),
        (lambda: None, {}, "top level of a file"),
        (Plain, {"cell": object()}, "not a Python literal"),
    ],
)
def test_what_cannot_be_checked_is_refused_at_once(subject, init, message):
    with pytest.raises(ValueError, match=message):
        kerasfuzz.check(subject, init=init)
