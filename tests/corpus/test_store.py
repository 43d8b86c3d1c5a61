import random

import pytest

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.files import cache_folder, write_whole
from kerasfuzz.corpus.formats import from_data
from kerasfuzz.corpus.store import Store, case_files
from kerasfuzz.corpus.yaml_form import case_text

ABS = "keras.ops.abs"
CASES = [from_data({"target": ABS, "call": {"x": {"tensor": [size]}}}) for size in (1, 2, 3)]


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "corpus")
    assert all(store.add(case) for case in CASES)
    return store


def test_a_duplicate_is_dropped_even_in_a_later_run(store):
    later = Store(store.folder)
    assert not store.add(CASES[0])
    assert not later.add(CASES[0])
    assert len(store) == len(later) == 3
    assert sorted(later.entries(ABS).values(), key=repr) == CASES


def test_a_sample_is_seeded_and_no_larger_than_the_store(store):
    def sample(target, count):
        return store.sample(target, count, random.Random(0), lambda path: 1)

    assert sample(ABS, 2) == sample(ABS, 2)
    assert (len(sample(ABS, 2)), len(sample(ABS, 9))) == (2, 3)
    assert sample("keras.ops.sin", 9) == []


def test_a_file_that_a_person_adds_is_filed_under_its_target(store):
    case = from_data({"target": "keras.ops.sin", "call": {"x": 1}})
    (store.folder / "mine.YML").write_text(case_text(case))
    assert Store(store.folder).entries(case.target) == {store.folder / "mine.YML": case}


@pytest.mark.parametrize("content", [b"", b"\0" * 64, b"target: f\ncall: {x: {tens"])
def test_a_damaged_file_is_set_aside_and_named_when_it_is_first_read(store, tmp_path, content):
    path, case = next(iter(store.entries(ABS).items()))
    path.write_bytes(content)
    later = Store(store.folder)
    assert later.damaged == []

    assert list(later.entries(ABS).values()).count(case) == 0
    (message,) = later.damaged
    aside = tmp_path / "damaged" / path.name
    assert message.startswith(f"{path}: ")
    assert message.endswith(f"moved to {aside}")
    assert aside.read_bytes() == content
    assert len(later) == 2
    assert later.add(case)


def test_damaged_files_of_one_name_are_all_kept(store, tmp_path):
    for content in ("[", "{"):
        (store.folder / "keras.ops.sin").mkdir(exist_ok=True)
        (store.folder / "keras.ops.sin" / "0123456789abcdef.yaml").write_text(content)
        Store(store.folder).entries("keras.ops.sin")
    assert {path.read_text() for path in (tmp_path / "damaged").iterdir()} == {"[", "{"}


def test_a_file_that_has_been_deleted_is_not_called_damaged(store):
    next(iter(store.entries(ABS))).unlink()
    assert len(store.entries(ABS)) == 2
    assert store.damaged == []


def test_a_folder_yields_its_case_files_in_order_and_nothing_hidden(tmp_path):
    for name in ("b.yml", "a.yaml", "c/d.json", "notes.txt", "._a.yaml", ".git/e.yaml"):
        write_whole(tmp_path / name, "")
    assert [path.name for path in case_files(tmp_path)] == ["a.yaml", "b.yml", "d.json"]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def simulated_full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "case.yaml"
    write_whole(path, "old")
    monkeypatch.setattr("os.fsync", simulated_full_disk)
    with pytest.raises(ToolError, match=r"cannot write .*case\.yaml: No space left on device"):
        write_whole(path, "new")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_the_cache_folder_follows_the_environment(tmp_path, monkeypatch):
    monkeypatch.delenv("KERASFUZZ_CACHE", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache_folder() == tmp_path / "kerasfuzz"
    monkeypatch.setenv("KERASFUZZ_CACHE", str(tmp_path / "chosen"))
    assert cache_folder() == tmp_path / "chosen"
