"""`bisect --repo`, on a git history of a stand-in for Keras that only holds numbers."""

import subprocess
from pathlib import Path

import pytest

from kerasfuzz.corpus.formats import to_data
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.cli import bisect
from kerasfuzz.fuzz.executor.clone import Clone
from kerasfuzz.fuzz.modes.history import Repro
from kerasfuzz.triage.findings import Findings
from tests.triage.samples import made_up, snapshot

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


@pytest.mark.slow
def test_findings_are_bisected_together_and_the_clone_is_left_alone(
    clone, tmp_path, monkeypatch, capsys
):
    """The stand-in has no cases, so the scripts that they would give are simulated."""
    (out := tmp_path / "out").mkdir()
    selection = 'import os\nos.environ["KERAS_BACKEND"] = "jax"\nimport keras\n'
    for name in "abcd":
        Findings(out).add(made_up(name), "")
    scripts = {name: f"{selection}assert keras.{name}" for name in "abcd"}
    monkeypatch.setattr(bisect, "rerendered", lambda *_: scripts)
    before = snapshot(clone)
    bisect.bisect(list("abcd"), clone, out=out)
    a, b, skipped, c, d = (x for x in capsys.readouterr().out.splitlines() if x.startswith("  "))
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


def test_the_script_comes_from_the_case_and_never_from_the_folder(kerasfuzz, clone, tmp_path):
    (out := tmp_path / "out").mkdir()
    case = to_data(read_case(Path(__file__).parents[1] / "cases" / "batchnorm-mask.yaml"))
    fields = {"kind": "leak", "oracle": "errors", "validity": "invalid", "backends": ["numpy"]}
    strangers = f'open({str(tmp_path / "ran")!r}, "w")\nos.environ["KERAS_BACKEND"] = "numpy"'
    Findings(out).add(made_up("mask", case=case, **fields), strangers)
    done = kerasfuzz("bisect", "mask", "--repo", clone)
    assert (done.returncode, "mask" in done.stdout.splitlines()) == (0, True), done.stderr
    assert not (tmp_path / "ran").exists()


def test_a_finding_is_bisected_on_its_device(clone):
    text = 'os.environ["KERAS_BACKEND"] = "torch"'
    assert (
        Repro.of(made_up("a", backends=["torch:cuda"]), text, Clone(clone)).backend == "torch:cuda"
    )
