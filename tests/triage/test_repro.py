import ast
import os
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kerasfuzz.corpus.data import DTYPES, FILLS, array
from kerasfuzz.corpus.failure import Error, Repro
from kerasfuzz.corpus.rendering import render_forward
from kerasfuzz.corpus.script import Script, Statement, expression, tensor_definition
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine.confirmation import shows_symptom, write_repro
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.triage.regression_test import as_pytest
from kerasfuzz.triage.repro import repro_text
from kerasfuzz.triage.wrapping import wrapped
from tests.programs import read
from tests.triage.samples import HOSTILE, made_up, made_up_call, made_up_failure, stored_failures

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
    return repro_text(failure, {"KERAS_BACKEND": "numpy"}, [], timeout=0.2)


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
    lines = script(*[f"print({'argument, ' * 8}x, y)"] * calls).splitlines()
    assert len(lines) < 25
    assert max(map(len, lines)) <= widest


@pytest.mark.parametrize(
    ("kind", "line", "status"),
    [
        ("crash", "os.kill(os.getpid(), 9)", 1),
        ("crash", "raise ValueError", 0),
        ("hang", "import time; time.sleep(60)", 1),
        ("backend-error", f"len({expression(HOSTILE)})", 0),
    ],
)
def test_a_repro_exits_1_just_while_the_symptom_is_there(python, tmp_path, kind, line, status):
    (tmp_path / "repro.py").write_text(script(line, kind=kind))
    assert python("repro.py").returncode == status


@pytest.mark.parametrize("line", ["import time; time.sleep(60)", "raise ValueError"])
def test_an_exception_does_not_confirm_a_hang(workers, line):
    failure = made_up_failure(made_up_call(), kind="hang")
    ending = workers.run_file(script(line, kind="hang"), "numpy")
    assert ending[0] == 1 and shows_symptom(failure, *ending) == ("sleep" in line)


def test_a_repro_exits_3_without_its_backend(python, tmp_path):
    (tmp_path / "keras.py").write_text("import a_missing_backend")
    (tmp_path / "repro.py").write_text(script("raise ValueError"))
    assert python("repro.py").returncode == 3


def found_on(backend, line):
    repro = Repro(backend, Script((Statement("call", line),)))
    return write_repro(Workers(Setup(), []), made_up_failure(made_up_call(x=1), None, repro=repro))


@pytest.mark.parametrize(
    ("backend", "variable", "value"),
    [
        ("torch", "KERAS_TORCH_DEVICE", "cpu"),
        ("jax", "JAX_PLATFORMS", "cpu"),
        ("numpy:cpu", "JAX_PLATFORMS", "cpu"),
        ("tensorflow", "CUDA_VISIBLE_DEVICES", "-1"),
    ],
)
def test_what_was_found_on_the_cpu_stays_there(python, tmp_path, backend, variable, value):
    (tmp_path / "keras.py").write_text(f"import os; print(os.environ['{variable}'])")
    assert python("-c", found_on(backend, "print()")).stdout.strip() == value


# Simulated backends, which have the devices in HAS.
WITH_DEVICES = """
import sys
config = sys.modules[__name__]
def zeros(shape, device): HAS.index(device)
def devices(device): HAS.index(device)
def list_physical_devices(kind): return [each for each in HAS if each == kind]
"""


@pytest.mark.parametrize(
    ("backend", "device"), [("torch:cuda", "cuda"), ("jax:gpu", "gpu"), ("tensorflow:gpu", "GPU")]
)
def test_what_was_found_on_a_gpu_exits_3_without_one(python, tmp_path, backend, device):
    repro = found_on(backend, "raise ValueError")
    for devices, status in (([], 3), ([device], 1)):
        (tmp_path / f"{backend.partition(':')[0]}.py").write_text(f"HAS = {devices}{WITH_DEVICES}")
        assert python("-B", "-c", repro).returncode == status
    assert "SystemExit" not in as_pytest(made_up("a"), repro)[1]


def test_the_test_of_a_crash_fails_without_ending_pytest(python, tmp_path):
    repro = script("os.kill(os.getpid(), 9)", kind="crash")
    name, test = as_pytest(made_up("a-crash", kind="crash"), repro)
    (tmp_path / "repro.py").write_text(repro)
    (tmp_path / name).write_text(test)
    assert "1 failed" in python("-m", "pytest", name).stdout


def defined(tensor):
    """Run the lines that make `tensor`, with a stand-in for Keras that keeps NumPy's array."""
    ops = SimpleNamespace(convert_to_tensor=lambda x, dtype=None: x)
    exec(tensor_definition(tensor, "x"), names := {"np": np, "keras": SimpleNamespace(ops=ops)})
    return names["x"]


@pytest.mark.parametrize("dtype", DTYPES)
def test_large_data_is_a_formula_that_gives_the_same_bytes(dtype):
    for fill in (None, *FILLS):
        for place, shape in (
            ("call.x", (96, 96, 9)),
            ("call.inputs.0", (33,)),
            ("then.0.x", (9, 9)),
        ):
            tensor = Tensor(shape, dtype, fill=fill, place=place)
            made, wanted = defined(tensor), array(tensor)
            assert (made.dtype, made.shape) == (wanted.dtype, wanted.shape), fill
            assert made.tobytes() == wanted.tobytes(), fill
            assert len(tensor_definition(tensor, "x")) < 400


def test_negative_zeros_are_not_written_as_zeros():
    assert np.signbit(defined(Tensor((2,), values=(-0.0, -0.0)))).all()


def body(script, stage=None, assertion=""):
    """Return a repro's first line, and all that follows its import of Keras."""
    raised = stage and {"jax": Error("TypeError", "", stage)}
    repro = Repro("jax", script.through(stage) if stage else script, assertion)
    text = repro_text(made_up_failure(made_up_call(x=1), raised, repro=repro), {}, [], 1)
    return [text.partition("\n")[0], *filter(None, text.partition("installed.")[2].splitlines())]


def test_the_script_of_a_symbolic_failure_has_no_tensor(registry):
    case = (
        "{target: ops.hard_silu, call: {x: {tensor: [40], keras_mask: {tensor: [], dtype: bool}}}}"
    )
    script = render_forward(read(case, registry), registry.catalog).script()
    lines = body(script, "symbolic")
    assert not any("convert_to_tensor" in x or "np" in x or "symbolic" in x for x in lines)
    assert "def masked(x, mask):" in lines and "hard_silu" in "".join(lines)
    assert sum("convert_to_tensor" in line for line in body(script, "setup")) == 2


def test_a_script_of_several_steps_has_short_names_and_no_idle_line(registry):
    case = """
    format: 2
    steps:
    - {let: dense, new: keras.layers.Dense, args: {units: 1}}
    - {let: dense_out, call: dense, args: {inputs: {tensor: [1, 1], values: [1]}}}
    - {let: abs, call: keras.ops.absolute, args: {x: {ref: dense_out}}}
    - {call: keras.ops.negative, args: {x: {ref: abs}}}
    """
    script = render_forward(read(case, registry), registry.catalog).script()
    lines = body(script, assertion="assert y < 0")
    assert lines[3:5] + lines[7:] == [
        "layer = keras.layers.Dense(units=1)",
        "layer(keras.KerasTensor((1, 1)))",
        "h1 = layer(inputs)",
        "h2 = keras.ops.absolute(h1)",
        "y = keras.ops.negative(h2)",
        "assert y < 0",
    ]


def test_an_error_keeps_only_what_leads_to_it_with_the_imports_at_the_top():
    steps = {
        "setup": "import mine\ndef helper(x):\n    return x\nx = np.ones(1)",
        "init": "layer = mine.Layer()",
        "weights": "for w in layer.weights:\n    w.assign(x)",
        "expected": "expected = helper(layer(x))",
        "save": "import jax\nimport tempfile\npath = tempfile.mkdtemp()\ny = jax.save(path)",
    }
    assert body(Script(tuple(Statement(*each) for each in steps.items())), "save") == [
        "import os, tempfile",
        "import jax",
        "path = tempfile.mkdtemp()",
        "jax.save(path)",
    ]


def test_the_way_to_a_layer_that_nothing_uses_is_left_out():
    steps = {"model": "block = keras.Layer()\nlayer = block.layer", "save": "block.save()"}
    script = Script(tuple(Statement(*each) for each in steps.items()))
    assert body(script, "save")[-2:] == ["block = keras.Layer()", "block.save()"]
