"""No command writes into a folder that is not its own, or deletes what it did not write."""

import shutil
import sys
from pathlib import Path

import pytest

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.store import Store
from kerasfuzz.fuzz.cli.main import main
from kerasfuzz.fuzz.engine.output import Pending, exclusively
from kerasfuzz.fuzz.engine.ownership import require_own
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.modes.diff.listing import SEARCH, clear, save_case
from tests.triage.samples import folder_with, made_up, snapshot

CASE = (Path(__file__).parents[1] / "cases" / "batchnorm-mask.yaml").read_text()
PROJECT = {
    "stats.json": '{"accuracy": 0.9}',
    "report.html": "<title>Mine</title>",
    "corpus/texts.json": '["a sentence"]',
    "corpus/case.yaml": CASE,
    "pending/todo.yaml": "- buy milk",
    "coverage/coverage.json": '{"meta": {}}',
    "diff/lines.txt": "mine",
    "data/.download.partial": "half",
    "train.py": "import keras",
    "layer.py": "import keras\nclass Mine(keras.Layer): pass",
}


def filled(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def status(tmp_path, monkeypatch):
    """Runs a command in this process. One that is refused starts no worker."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["kerasfuzz", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return run


@pytest.mark.parametrize(
    "words",
    [
        ["run"],
        ["coverage"],
        ["prune"],
        ["report"],
        ["record", "train.py"],
        ["triage", "corpus/case.yaml"],
        ["check", "layer.py:Mine"],
        ["merge", Path(__file__).with_name("stored-a5b2e77")],
        ["diff", "--base", keras_folder(Setup()), "--head", keras_folder(Setup())],
    ],
    ids=lambda words: words[0],
)
def test_a_users_folder_is_refused_and_nothing_touched(status, tmp_path, words, capsys):
    before = snapshot(filled(tmp_path, PROJECT)), sorted(tmp_path.rglob("*"))
    assert status(*words, "--out", ".") == 2
    assert (snapshot(tmp_path), sorted(tmp_path.rglob("*"))) == before
    assert "kerasfuzz" in capsys.readouterr().err


@pytest.mark.parametrize("name", [x for x in PROJECT if x != "corpus/case.yaml"])
def test_one_file_of_a_users_makes_a_folder_theirs(tmp_path, name):
    with pytest.raises(InputError, match=name):
        require_own(filled(tmp_path, {name: PROJECT[name]}))


@pytest.mark.parametrize("files", [{}, {".gitkeep": ""}, {"corpus/mine/mask.yml": CASE}])
def test_a_folder_that_is_claimed_stays_ours(tmp_path, files):
    with exclusively(filled(tmp_path, files)):
        filled(tmp_path, {"notes.txt": "Mine."})
    require_own(tmp_path)


@pytest.mark.parametrize("part", ["corpus", "pending", "findings"])
def test_each_part_of_an_earlier_releases_folder_is_ours(tmp_path, part):
    shutil.copytree(Path(__file__).with_name("stored-a5b2e77") / part, tmp_path / part)
    require_own(filled(tmp_path, {"notes.txt": "Mine."}))


@pytest.mark.parametrize("command", ["run", "report", "coverage"])
def test_in_our_folder_a_users_file_is_not_overwritten(status, tmp_path, command, capsys):
    folder_with(tmp_path, made_up("one"))
    with exclusively(tmp_path):
        before = snapshot(filled(tmp_path, PROJECT))
    assert status(command, "--out", ".") == 2
    assert snapshot(tmp_path) == before
    assert "would overwrite" in capsys.readouterr().err


def test_in_our_folder_only_our_files_are_cleared_away(tmp_path):
    with exclusively(tmp_path):
        before = snapshot(filled(tmp_path, PROJECT | {"pending/mine.yaml": CASE}))
    filled(tmp_path, {f"corpus/.{'a1' * 16}.partial": "ours"})
    with exclusively(tmp_path):
        assert "texts.json" in Store(tmp_path / "corpus").damaged[0]
        pending = Pending(tmp_path)
        assert pending.take(["keras.layers.BatchNormalization"])
        pending.replace_with([])
    assert snapshot(tmp_path) == before


def test_a_comparison_clears_only_the_cases_that_nobody_has_edited(tmp_path):
    reports = [made_up(name, category="new error") for name in ("plain", "edited")]
    folder_with(tmp_path / SEARCH, *reports)
    plain, edited = (save_case(tmp_path, report) for report in reports)
    edited.write_text(text := f"{edited.read_text()}# Mine.\n")
    clear(filled(tmp_path, {"my.patch": "+"}))
    assert set(snapshot(tmp_path)) == {edited, tmp_path / "my.patch"}
    assert save_case(tmp_path, reports[1]).read_text() == text and not plain.exists()
