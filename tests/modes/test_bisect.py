"""The search on made-up histories, and the command on edited copies of Keras."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.modes.bisect import Boundary, find_boundary

REPEAT = "layers/reshaping/repeat_vector.py"
CASE = (
    "format: 1\ntarget: keras.layers.RepeatVector\ninit: {n: 2}\ncall: {inputs: {tensor: [2, 3]}}\n"
)


def search(history, hint=None):
    """`history` has a letter a release: x fails, . passes, ? cannot tell."""
    asked = []

    def fails(release):
        asked.append(release)
        return {"x": True, ".": False, "?": None}[history[int(release)]]

    return find_boundary([str(index) for index in range(len(history))], fails, hint), asked


@pytest.mark.parametrize(
    ("history", "hint", "boundary"),
    [
        ("..xx", None, Boundary("bad", "2", "1")),
        ("xxx.", None, Boundary("fixed", "3", "2")),
        ("?.??x?", None, Boundary("bad", "4", "1", ("2", "3"))),
        ("?xx", None, Boundary("bad", "1", None)),
        (".xx..", "1", Boundary("fixed", "3", "2")),
        (".xx..", None, None),
        ("..xx", "3", Boundary("bad", "2", "1")),
        ("???", None, None),
    ],
)
def test_histories(history, hint, boundary):
    assert search(history, hint)[0] == boundary


@given(st.from_regex(r"[.?]*\.[.?]*x[x?]*", fullmatch=True))
def test_the_first_bad_release_is_found_and_none_is_tried_twice(history):
    boundary, asked = search(history)
    assert (boundary.release, boundary.before) == (
        str(history.index("x")),
        str(history.rindex(".")),
    )
    assert len(asked) == len(set(asked))


def test_the_search_halves():
    assert len(search("." * 41 + "x" * 23)[1]) <= 8


def test_the_command_names_the_first_fixed_release_and_skips_one(kerasfuzz, edited_keras, tmp_path):
    bad = edited_keras((REPEAT, "self.n, input_shape[1])", "self.n + 1, input_shape[1])"))
    broken = edited_keras(("__init__.py", "from keras.src import activations", "import missing"))
    fixed = keras_folder(Setup())
    (tmp_path / "case.yaml").write_text(CASE)
    releases = [word for each in (bad, broken, fixed) for word in ("--release", each)]
    result = kerasfuzz("bisect", "case.yaml", "--backend", "numpy", *releases)
    assert result.returncode == 0, result.stderr
    assert f"{bad} bad: static-shape on numpy" in result.stdout
    assert f"First fixed release: {fixed} (last bad: {bad})" in result.stdout
    assert f"cannot tell: {broken}" in result.stdout
