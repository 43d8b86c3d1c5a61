"""Golden values. Saved cases depend on them: a change here is a new format."""

import json
import math
import zlib
from pathlib import Path

import numpy as np
import pytest

from kerasfuzz.corpus.data import FILLS, array
from kerasfuzz.corpus.formats import digest, to_data
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.store import REGRESSIONS, SEEDS, case_files
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.values import Tensor, tensors
from kerasfuzz.corpus.yaml_form import load, read_case
from tests.programs import read

PLAIN = [0.609, 0.856, 0.226, 0.531, 0.395, 0.833]
INFINITE = [math.inf, 0.856, -math.inf, math.inf, 0.395, -math.inf]
FILLED = {
    "zeros": [0, 0, 0, 0, 0, 0],
    "ones": [1, 1, 1, 1, 1, 1],
    "negative": [-0.609, -0.856, -0.226, -0.531, -0.395, -0.833],
    "signed": [-1.827, 2.568, -0.678, 1.593, -1.185, 2.499],
    "ties": [1, 1, 2, 2, 1, 1],
    "some_zeros": [0, 0.856, 0, 0.531, 0, 0.833],
    "halves": [-1.5, -1, -0.5, 0, 0.5, 1],
    "large": [-121.8, 171.2, 45.2, -106.2, 79, 166.6],
    "huge": [-36540, 51360, 13560, -31860, 23700, 49980],
    "tiny": [6.09e-7, 8.56e-7, 2.26e-7, 5.31e-7, 3.95e-7, 8.33e-7],
    "infinite": INFINITE,
    "nan": [math.nan, 0.856, 0.226, math.nan, 0.395, 0.833],
}


@pytest.mark.parametrize(
    ("dtype", "fill", "golden"),
    [
        ("float32", None, PLAIN),
        ("bfloat16", None, PLAIN),
        ("int32", None, [5, 4, 1, 4, 2, 3]),
        ("bool", None, [False, True, True, False, True, True]),
        ("string", None, ["bee", "cat", "dog", "eel", "ant", "bee"]),
        ("complex64", None, list(map(complex, PLAIN, reversed(PLAIN)))),
        ("complex64", "infinite", list(map(complex, INFINITE, reversed(INFINITE)))),
        ("int8", "large", [-128, 127, 127, -128, 127, 127]),
        ("uint8", "signed", [0, 12, 0, 12, 0, 9]),
        ("int32", "halves", [-1, -1, 0, 0, 0, 1]),
        ("int32", "nan", [0, 4, 1, 0, 2, 3]),
        *(("float64", fill, FILLED[fill]) for fill in FILLS),
    ],
)
def test_data(dtype, fill, golden):
    expected = np.array(golden, str if dtype == "string" else dtype).reshape(2, 3)
    data = array(Tensor((2, 3), dtype, fill=fill, place="call.x"))
    np.testing.assert_array_equal(data, expected, strict=True)


@pytest.mark.parametrize("place", ["call.x", "call.y", "call.inputs.0", "then.0.x"])
def test_default_data_follows_the_documented_formula(place):
    data = array(Tensor((797,), "float64", place=place)).tolist()
    salt = zlib.crc32(place.encode())
    assert data == [(101 + (31 * i + salt) ** 3 % 797) / 1000 for i in range(797)]
    assert len(set(data)) == 797
    assert 0.1 < min(data) < max(data) < 0.9


# What kerasfuzz gave when it had only format 1: the digest, and how each tensor starts.
FIRST_GIVEN = {
    "calls.yaml": ("15840d51b42953cc", [[-0.546, 1.194], [True, False], [0.112, 0.387]]),
    "prepared.json": ("06ea27370633617a", [[-0.555, 1.308], [0.5, 0.001]]),
    "training.yaml": ("7de68c20a59cf46d", [[1, 0], [0.154, 0.789]]),
}


@pytest.mark.parametrize("name", FIRST_GIVEN)
def test_format_1_has_the_digests_and_the_data_that_it_had(registry, name):
    program = validated(read_case(Path(__file__).parent / "samples" / name), registry.catalog)
    starts = [
        array(x).ravel()[:2].astype(float).round(3).tolist() for x in tensors(program).values()
    ]
    assert (digest(program), starts) == FIRST_GIVEN[name]


def test_a_tensor_of_format_1_has_the_place_of_its_keys(registry):
    layer = "{object: Normalization, init: {mean: {tensor: [1]}}}"
    text = f"target: Add\ncall: {{inputs: [{{tensor: [1]}}]}}\nchain: [{layer}]"
    places = [x.place for x in tensors(read(text, registry)).values()]
    assert places == ["call.inputs.0", "chain.0.mean"]


def test_every_shipped_entry_is_written_back_as_it_is(registry):
    """A digest is that of this data, so it stays too."""
    for path in (*case_files(SEEDS), *case_files(REGRESSIONS)):
        data = to_data(validated(read_case(path), registry.catalog))
        written, stored = (json.dumps(x, sort_keys=True) for x in (data, load(path.read_text())))
        assert written == stored, path


CHAINED = """
target: Dense
init: {units: 2}
call: {inputs: {tensor: [1, 2]}}
chain: [{object: Dense, init: {units: 1}}]
"""
MADE_IN_ANOTHER_ORDER = """
steps:
  - {let: second, new: Dense, args: [1]}
  - {let: first, new: Dense, args: [2]}
  - {let: a, call: first, args: [{tensor: [1, 2]}]}
  - {call: second, args: [{ref: a}]}
"""


@pytest.mark.parametrize("text", [CHAINED, MADE_IN_ANOTHER_ORDER], ids=["format 1", "format 2"])
def test_weights_are_numbered_in_the_order_of_the_calls(workers, registry, text):
    writer = Writer(read(text, registry), registry.catalog)
    writer.construct()
    writer.build()
    writer.add("call", f"weights = [w.numpy() for w in {writer.trainable_weights}]")
    weights = workers.run(writer.script("weights", traceable=False), "numpy").values["weights"]
    golden = [
        [[0.420735, 0.454649], [-0.479462, -0.272011]],
        [0.454649, 0.070560],
        [[0.070560], [-0.378401]],
        [-0.378401],
    ]
    for weight, expected in zip(weights, golden, strict=True):
        np.testing.assert_allclose(weight.data, expected, atol=1e-6)
