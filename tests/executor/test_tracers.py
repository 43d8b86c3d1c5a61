"""Both tracers give edges of one form."""

import sys

import pytest

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.fuzz.executor.catalogs import fingerprint
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS, Setup, function_number
from kerasfuzz.fuzz.executor.tracers import ATHERIS, MONITORING, available_tracer, require_tracer
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.targets import models
from tests.executor.jobs import script


@pytest.fixture
def hide_atheris(tmp_path, monkeypatch):
    """Makes `import atheris` fail, here and in workers."""

    def hide():
        (tmp_path / "sitecustomize.py").write_text('import sys; sys.modules["atheris"] = None')
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        monkeypatch.setitem(sys.modules, "atheris", None)

    return hide


def edges_of(workers, call):
    outcome = workers.run(script(f"from keras.src.ops import *; {call}"), "numpy")
    assert outcome.error is None
    return outcome.edges


@pytest.mark.parametrize("tracer", [ATHERIS, MONITORING])
def test_edges_name_functions_tell_branches_apart_and_agree_between_machines(
    tracer, stand_in, hide_atheris, tmp_path, monkeypatch
):
    if tracer == MONITORING:
        hide_atheris()
    if available_tracer() != tracer:
        pytest.skip(f"this Python has no {tracer}")
    functions = {
        "pass": [],
        "straight()": ["straight"],
        "sign(-1)": ["sign"],
        "sign(1)": ["sign"],
        "grade(2)": ["grade"],
        "list(count(2))": ["count"],
        "Box().nested()": ["Box.nested", "Box.nested.<locals>.inner"],
    }
    seen = []
    for machine in "ab":
        monkeypatch.setenv("KERASFUZZ_CACHE", str(tmp_path / machine))
        with Workers(Setup(stand_in, traces_edges=True), ["numpy"]) as workers:
            assert workers.handshake("numpy").tracer == tracer
            edges_of(workers, "pass")  # Importing runs the bodies of classes.
            seen += [{call: edges_of(workers, call) for call in functions} for _ in range(2)]
    edges = seen[0]
    assert seen == [edges] * 4
    assert edges["sign(-1)"] - edges["sign(1)"] and edges["sign(1)"] - edges["sign(-1)"]
    for call, names in functions.items():
        numbers = {function_number("keras/src/ops/__init__.py", name) for name in names}
        assert {edge >> ORDINAL_BITS for edge in edges[call]} == numbers


def test_without_a_tracer_exploring_is_refused_and_progress_is_not_mixed(
    stand_in, hide_atheris, monkeypatch
):
    hide_atheris()
    monkeypatch.setattr(sys, "monitoring", object(), raising=False)
    with_monitoring = fingerprint(Setup(stand_in))
    monkeypatch.delattr(sys, "monitoring")
    assert fingerprint(Setup(stand_in)) != with_monitoring
    with pytest.raises(ToolError, match=r"needs atheris .* or Python 3\.12"):
        require_tracer()


def test_the_fingerprint_changes_with_a_file_that_declares_methods(stand_in, monkeypatch, tmp_path):
    monkeypatch.setattr(models, "__path__", [str(tmp_path)])
    before = fingerprint(Setup(stand_in))
    (tmp_path / "more.py").write_text('method("get_config")')
    assert fingerprint(Setup(stand_in)) != before
