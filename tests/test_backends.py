"""Devices that are absent, and machines on which atheris cannot be imported."""

import os
import re
import sys
from pathlib import Path

from tests.executor.jobs import script

FAILING = Path(__file__).parent / "cases/dense-negative-units.yaml"


def test_an_absent_device_is_one_clear_line(kerasfuzz):
    # The tests install the CPU build of JAX, which sees no GPU on any machine.
    done = kerasfuzz("replay", FAILING, "--backend", "jax:gpu")
    assert done.returncode == 2
    assert re.fullmatch(r"error: jax:gpu: this machine has no such device \(.+\)\n", done.stderr)


def test_replay_minimize_and_issue_need_no_atheris(kerasfuzz, tmp_path):
    # A simulated Mac: in the command and in its workers alike, `import atheris` fails.
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text('import sys\nsys.modules["atheris"] = None\n')
    (tmp_path / "mine.py").write_text(
        "import keras\n"
        "class Misdeclared(keras.layers.Layer):\n"
        "    def call(self, x): return x\n"
        "    def compute_output_shape(self, shape): return (*shape, 1)\n"
    )
    (tmp_path / "case.yaml").write_text("target: mine.Misdeclared\ncall: {x: {tensor: [2, 3]}}")

    def run(*words):
        return kerasfuzz(*words, env=os.environ | {"PYTHONPATH": "site"})

    where = ("--import", "mine.py", "--backend", "numpy")
    if not hasattr(sys, "monitoring"):
        assert "needs atheris" in run("run", *where).stderr
    # `triage` replays and minimizes.
    assert "filed as" in run("triage", "case.yaml", *where).stdout
    assert "issue.md" in run("issue", "--all").stdout


def test_an_error_in_a_graph_of_tensorflows_says_what_is_wrong_and_not_where_we_were(workers):
    code = """import tensorflow as tf
tf.function(lambda x: [tf.debugging.assert_equal(x, 2, "not two"), x][1])(tf.constant(1))"""
    message = workers.run(script(code), "tensorflow").error.message
    assert message.startswith("assertion failed: [not two]") and "File" not in message
