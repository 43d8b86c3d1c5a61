"""`bisect --repo`, on a git history of a stand-in for Keras that only holds numbers."""

import subprocess

import pytest

from tests.triage.samples import made_up, snapshot
from triage.findings import Findings

HISTORY = {
    "start": "a = 0; b = 1; c = 0",
    "add d": "a = 0; b = 1; c = 0; d = 0",
    "fix a": "a = 1; b = 1; c = 0; d = 0",
    "does not import": "import missing",
    "break b": "a = 1; b = 0; c = 0; d = 0",
    "tidy": "b = 0; a = 1; c = 0; d = 0",
}


@pytest.fixture
def clone(tmp_path):
    def git(*words):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *identity, *words], cwd=folder, check=True, capture_output=True)

    (folder := tmp_path / "clone").joinpath("keras").mkdir(parents=True)
    git("init")
    for message, text in HISTORY.items():
        (folder / "keras/__init__.py").write_text(text)
        git("add", "keras")
        git("commit", "-m", message)
    (folder / "keras/__init__.py").write_text("work in progress")
    return folder


def test_findings_are_bisected_together_and_the_clone_is_left_alone(kerasfuzz, clone, tmp_path):
    (out := tmp_path / "out").mkdir()
    selection = 'import os\nos.environ["KERAS_BACKEND"] = "jax"\nimport keras\n'
    for name in "abcd":
        Findings(out).add(made_up(name), f"{selection}assert keras.{name}")
    before = snapshot(clone)
    done = kerasfuzz("bisect", *"abcd", "--repo", clone)
    assert done.returncode == 0, done.stderr
    a, b, skipped, c, d = (x for x in done.stdout.splitlines() if x.startswith("  "))
    assert a.startswith("  Fixed by") and a.endswith("fix a")
    assert b.startswith("  Broken by") and b.endswith("break b") and "cannot tell" in skipped
    assert c.startswith("  Already bad") and d.endswith("add d")
    assert snapshot(clone) == before
    assert [each.id for each in Findings(out).ranked() if each.broken_by] == ["b"]


def test_a_folder_that_is_no_clone_is_refused(kerasfuzz, tmp_path):
    (out := tmp_path / "out").mkdir()
    Findings(out).add(made_up("a"), 'os.environ["KERAS_BACKEND"] = "jax"')
    done = kerasfuzz("bisect", "a", "--repo", out)
    assert done.returncode == 2 and "not a git repository" in done.stderr
