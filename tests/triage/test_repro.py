import ast
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.failure import Repro
from corpus.script import Script, Statement, expression
from tests.triage.samples import HOSTILE, made_up, stored_failures
from triage.repro import as_pytest, repro_text
from triage.wrapping import wrapped

VALUES = st.recursive(
    st.integers() | st.text("a ,#'\"\\()[]{}\n") | st.just(HOSTILE),
    lambda inner: (
        st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(st.text("a,("), inner)
    ),
    max_leaves=20,
)


def script(*lines, kind="backend-error"):
    """The repro of a real failure, with made-up lines in the place of its own."""
    steps = tuple(Statement("call", line) for line in lines)
    real = stored_failures()["kron-rank-3"][0]
    failure = replace(real, kind=kind, repro=Repro("numpy", Script(steps)))
    return repro_text(failure, {"KERAS_BACKEND": "numpy"}, [], patience=0.2)


@pytest.fixture
def python(tmp_path):
    """Runs Python beside an empty stand-in for Keras, which the made-up lines never call."""
    (tmp_path / "keras.py").touch()
    variables = os.environ | {"PYTHONPATH": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return lambda *words: subprocess.run(
        [sys.executable, *words], cwd=tmp_path, env=variables, capture_output=True, text=True
    )


def test_a_long_call_gets_a_line_an_argument_and_an_array_is_filled():
    assert wrapped(f"check(y, np.array({list(range(100, 112))}), atol=0.1)", 44) == (
        "check(\n"
        "    y,\n"
        "    np.array(\n"
        "        [\n"
        "            100, 101, 102, 103, 104, 105,\n"
        "            106, 107, 108, 109, 110, 111\n"
        "        ]\n"
        "    ),\n"
        "    atol=0.1\n"
        ")"
    )


@given(VALUES, st.integers(10, 100))
def test_wrapping_never_changes_a_value(value, width):
    code = wrapped(f"if True:\n    x = {expression(value)}  # A (comment, too.", width)
    (assignment,) = ast.parse(code).body[0].body
    assert ast.literal_eval(assignment.value) == value


@pytest.mark.parametrize(("calls", "widest"), [(2, 88), (12, 100)])
def test_a_repro_is_wrapped_as_far_as_25_lines_allow(calls, widest):
    lines = script(*[f"y = layer({'argument, ' * 8}x, y)"] * calls).splitlines()
    assert len(lines) < 25
    assert max(map(len, lines)) <= widest


@pytest.mark.parametrize(
    ("kind", "line", "status"),
    [
        ("crash", "os.kill(os.getpid(), 9)", 1),
        ("crash", "raise ValueError", 0),
        ("hang", "import time; time.sleep(60)", 1),
        ("backend-error", f"text = {expression(HOSTILE)}", 0),
    ],
)
def test_a_repro_exits_1_just_while_the_symptom_is_there(python, tmp_path, kind, line, status):
    (tmp_path / "repro.py").write_text(script(line, kind=kind))
    assert python("repro.py").returncode == status


def test_a_repro_exits_3_without_its_backend(python, tmp_path):
    (tmp_path / "keras.py").write_text("import a_missing_backend")
    (tmp_path / "repro.py").write_text(script("raise ValueError"))
    assert python("repro.py").returncode == 3


def test_the_test_of_a_crash_fails_without_ending_pytest(python, tmp_path):
    repro = script("os.kill(os.getpid(), 9)", kind="crash")
    name, test = as_pytest(made_up("a-crash", kind="crash"), repro)
    (tmp_path / "repro.py").write_text(repro)
    (tmp_path / name).write_text(test)
    assert "1 failed" in python("-m", "pytest", name).stdout
