"""Golden values. Saved cases depend on them: a change here is a new format."""

import math
import zlib

import numpy as np
import pytest

from corpus.data import FILLS, array
from corpus.script import Writer
from corpus.values import Case, Object, Tensor

X = ("call", "x")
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
    np.testing.assert_array_equal(array(Tensor((2, 3), dtype, fill=fill), X), expected, strict=True)


@pytest.mark.parametrize("place", ["call.x", "call.y", "call.inputs.0", "then.0.x"])
def test_default_data_follows_the_documented_formula(place):
    data = array(Tensor((797,), "float64"), tuple(place.split("."))).tolist()
    salt = zlib.crc32(place.encode())
    assert data == [(101 + (31 * i + salt) ** 3 % 797) / 1000 for i in range(797)]
    assert len(set(data)) == 797
    assert 0.1 < min(data) < max(data) < 0.9


def test_weights_are_numbered_through_the_chain(workers, registry):
    dense = "keras.layers.Dense"
    case = Case(
        dense, {"units": 2}, {"inputs": Tensor((1, 2))}, chain=[Object(dense, {"units": 1})]
    )
    writer = Writer(case, registry[dense].api)
    writer.construct()
    writer.build()
    writer.add("call", f"weights = [w.numpy() for w in {writer.trainable_weights()}]")
    weights = workers.run(writer.script("weights", traceable=False), "numpy").values["weights"]
    golden = [
        [[0.420735, 0.454649], [-0.479462, -0.272011]],
        [0.454649, 0.070560],
        [[0.070560], [-0.378401]],
        [-0.378401],
    ]
    for weight, expected in zip(weights, golden, strict=True):
        np.testing.assert_allclose(weight.data, expected, atol=1e-6)
