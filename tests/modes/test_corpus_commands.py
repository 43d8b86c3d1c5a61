"""`coverage` and `prune` on a tiny corpus, and the choice of entries on made-up edges."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kerasfuzz.corpus.index import read_index
from kerasfuzz.corpus.store import Store, case_files
from kerasfuzz.corpus.yaml_form import parse_case, read_case
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS, function_number
from kerasfuzz.fuzz.modes.coverage.pruning import Cover, readable_names

REPEAT = "{target: keras.layers.RepeatVector, init: {n: %d}, call: {inputs: {tensor: %s}}}"
SMALL = parse_case((REPEAT % (2, [2, 3])).encode())
LARGE = parse_case((REPEAT % (12, [12, 13])).encode())
OTHER = parse_case(b"{target: keras.ops.negative, call: {x: {tensor: [2]}}}")
ON_NUMPY = ("--backend", "numpy", "--jobs", "1")


@pytest.fixture
def corpus(tmp_path):
    store = Store(tmp_path / "out" / "corpus")
    for case in (SMALL, LARGE, OTHER):
        store.add(case)
    return store.folder


def targets_in(folder):
    return sorted(read_case(path).target for path in case_files(folder))


@given(st.lists(st.frozensets(st.integers(0, 30)), max_size=20))
def test_the_choice_keeps_every_edge_and_no_needless_entry(entries):
    cover = Cover()
    for index, edges in enumerate(entries):
        cover.add(Path(str(index)), SMALL, edges)
    kept = [entries[int(path.name)] for path in cover.choose()]
    assert set().union(*kept) == set().union(*entries)
    assert all(edges - set().union(*kept[:i], *kept[i + 1 :]) for i, edges in enumerate(kept))


def test_of_two_equal_entries_the_smaller_is_kept():
    cover = Cover()
    cover.add(Path("a"), LARGE, {1, 2})
    cover.add(Path("b"), SMALL, {1, 2})
    assert cover.choose() == [Path("b")]


def test_the_index_has_the_smallest_entry_of_each_target_that_reaches_a_function():
    cover, first, second = Cover(), 1 << ORDINAL_BITS, 2 << ORDINAL_BITS
    cover.add(Path("large"), LARGE, {first, second})
    cover.add(Path("small"), SMALL, {first + 1})
    cover.add(Path("other"), OTHER, {first})
    index = cover.index({Path("large"): "a", Path("small"): "a", Path("other"): "b"})
    assert index == {Path("large"): [2], Path("small"): [1], Path("other"): [1]}


def test_names_differ_even_without_regard_to_case():
    names = readable_names(["keras.layers.Add", "keras.layers.add"])
    assert list(names) == ["layers.Add-1.yaml", "layers.add-2.yaml"]


def test_coverage_counts_what_the_corpus_runs(kerasfuzz, corpus):
    result = kerasfuzz("coverage", *ON_NUMPY)
    assert result.returncode == 0, result.stderr
    files = json.loads((corpus.parent / "coverage/coverage.json").read_text())["files"]
    missed = {Path(name).name: file["missing_lines"] for name, file in files.items()}
    assert not missed["repeat_vector.py"]  # Its `get_config` too.
    assert missed["permute.py"]
    assert "together" in result.stdout and "backend/numpy" in result.stdout
    assert (corpus.parent / "coverage/html/index.html").exists()


def test_prune_deletes_nothing_unless_every_entry_ran(kerasfuzz, corpus):
    (damaged := corpus / "damaged.yaml").write_text("target: [")
    refused = kerasfuzz("prune", *ON_NUMPY)
    assert refused.returncode == 3
    assert "nothing was deleted" in refused.stderr and "damaged.yaml" in refused.stderr
    assert len(list(case_files(corpus))) == 4
    damaged.unlink()
    assert kerasfuzz("prune", *ON_NUMPY).returncode == 0
    assert targets_in(corpus) == [SMALL.target, OTHER.target]
    function = function_number("keras/src/layers/reshaping/repeat_vector.py", "RepeatVector.call")
    assert list(map(read_case, read_index(corpus)[function])) == [SMALL]
