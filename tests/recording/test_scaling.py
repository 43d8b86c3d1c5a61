"""Recorded sizes and data become small and anonymous, and keep what validity rests on."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.scaling import shrunk
from kerasfuzz.corpus.values import Tensor, tensors
from kerasfuzz.fuzz.recording.fills import with_fills, with_own_data

SIZES = st.integers(1, 50_000)


def call_with(**args):
    return Program((Step("call", "it", args, "keras.ops.add"),))


@given(st.lists(SIZES, min_size=1, max_size=6), st.sampled_from([2, 8, 32]))
def test_shrinking_keeps_the_order_of_sizes_and_enlarges_none(sizes, unit):
    args = shrunk(call_with(x=Tensor((1, *sizes)), units=sizes, seed=777), unit).steps[0].args
    new = args["units"]
    assert (args["x"].shape[1:], args["seed"]) == (tuple(new), 777)
    assert np.array_equal(
        np.sign(np.subtract.outer(sizes, sizes)), np.sign(np.subtract.outer(new, new))
    )
    assert all(n == old or (n < old and n % unit == 0) for old, n in zip(sizes, new, strict=True))
    assert max(new) <= unit * (len(sizes) + 1)


def test_rows_are_few_and_unequal_ones_stay_unequal():
    x, y = tensors(shrunk(call_with(x=Tensor((60_000, 3)), y=Tensor((59_999,))), 8)).values()
    assert (x.shape, y.shape) == ((5, 3), (4,))


@given(
    st.lists(st.integers(-9, 9_000), min_size=2, max_size=40), st.sampled_from(["int32", "float32"])
)
def test_whole_numbers_stay_whole_and_within_what_a_small_table_takes(values, dtype):
    (x,) = tensors(with_fills(call_with(x=Tensor((len(values),), dtype, tuple(values))))).values()
    data = array(x)
    assert np.array_equal(data, np.round(data))
    assert data.min() == np.clip(min(values), -2, 5) or x.values is None
    assert np.clip(min(values), -2, 5) <= data.min() <= data.max() <= np.clip(max(values), -2, 5)


@pytest.mark.parametrize(
    ("values", "fill"),
    [
        ((31.5, 2.25), None),
        ((31.5, -2.25), "signed"),
        ((np.nan, 1), "nan"),
        ((np.inf, 1), "infinite"),
    ],
)
def test_other_data_leaves_only_its_kind(values, fill):
    recorded = call_with(x=Tensor((2, 2), values=values))
    assert with_fills(recorded) == call_with(x=Tensor((2, 2), fill=fill))
    np.testing.assert_equal(array(with_own_data(recorded).steps[0].args["x"]), [values, values])
