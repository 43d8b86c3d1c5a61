"""Exact minima. The predicates stand in for bugs, and run nothing."""

from dataclasses import replace

import numpy as np

from corpus.data import array
from corpus.encoding import canonical
from corpus.values import Case, Object, Tensor
from minimizer.minimize import minimize

ONE = Tensor((), values=(1.0,))


def op(**call):
    return Case("keras.ops.f", call=call)


def data(case, name="x"):
    return array(case.call[name], ("call", name))


def assert_minimum(case, fails, expected, extra_passes=()):
    def predicate(variant):
        try:
            return bool(fails(variant))
        except (KeyError, AttributeError, IndexError, TypeError):  # A needed part is gone.
            return False

    assert predicate(case)
    minimum = minimize(case, predicate, extra_passes)
    assert canonical(minimum.case) == canonical(expected)
    assert minimum.is_fixed_point


def test_nothing_is_left_where_anything_fails():
    case = Case("keras.ops.f", {"a": 1}, {"x": Tensor((4, 5))}, settings={"floatx": "float16"})
    assert_minimum(case, lambda c: True, op())


def test_a_mask_that_does_not_fit():
    def fails(c):
        x, mask = c.call["x"], c.call["mask"]
        return c.call["training"] and mask.dtype == "bool" and 1 < x.shape[-2] < mask.shape[-1]

    case = op(x=Tensor((6, 7, 9)), mask=Tensor((6, 11), "bool"), training=True, momentum=0.7)
    x, mask = Tensor((2, 1), values=(1.0, 1.0)), Tensor((3,), "bool", (True,) * 3)
    assert_minimum(case, fails, op(x=x, mask=mask, training=True))


def test_equal_sizes_shrink_together_with_the_argument_that_they_match():
    def fails(c):
        return c.call["x"].shape[-1] == c.call["state"].shape[-1] == c.call["units"] > 1

    pair = Tensor((2,), values=(1.0, 1.0))
    case = op(x=Tensor((3, 9)), state=Tensor((3, 9)), units=9)
    assert_minimum(case, fails, op(x=pair, state=pair, units=2))


def test_an_axis_is_renumbered_when_another_is_removed():
    def fails(c):
        return c.call["axis"] == c.call["x"].rank - 1 >= 0

    expected = op(x=Tensor((1,), values=(1.0,)), axis=0)
    assert_minimum(op(x=Tensor((2, 3, 4, 5)), axis=3), fails, expected)


def test_arguments_that_are_valid_only_together_are_dropped_together():
    assert_minimum(op(low=1, high=2), lambda c: ("low" in c.call) == ("high" in c.call), op())


def test_numbers_stop_at_the_threshold():
    def fails(c):
        return c.call["n"] >= 17 and c.call["shift"] < 0 and 0 < c.call["rate"] < 1

    assert_minimum(op(n=1000, shift=-9, rate=0.731), fails, op(n=17, shift=-1, rate=0.5))


def test_a_tuple_becomes_a_scalar_unless_it_must_stay():
    def fails(c):
        return isinstance(c.call["axes"], tuple) and "size" in c.call

    assert_minimum(op(axes=(2, 3, 1), size=(4, 4)), fails, op(axes=(0,), size=0))


def test_a_telling_value_at_the_end_of_the_data_is_kept():
    x = Tensor((2, 3), values=(0.3, 0.1, 0.4, 0.1, 0.5, np.inf))
    assert_minimum(op(x=x), lambda c: np.isinf(data(c)).any(), op(x=Tensor((), values=(np.inf,))))


def test_values_end_as_small_literals():
    def fails(c):
        return (np.diff(data(c).ravel()) < 0).any()

    assert_minimum(op(x=Tensor((3, 4))), fails, op(x=Tensor((2,), values=(1.0, 0.0))))


def test_only_the_dtype_that_matters_stays():
    def fails(c):
        return c.call["x"].dtype == "float16" and "int" in c.call["i"].dtype and c.call["y"].dtype

    case = op(x=Tensor((2,), "float16"), y=Tensor((2,), "bfloat16"), i=Tensor((2,), "int8"))
    expected = op(x=replace(ONE, dtype="float16"), y=ONE, i=Tensor((), "int32", (1,)))
    assert_minimum(case, fails, expected)


def test_only_the_unknown_size_that_matters_stays():
    def fails(c):
        return c.call["x"].symbolic_shape[1] is None

    x = Tensor((4, 5, 6), static=(None, None, None), keras_mask=Tensor((4, 5), "bool"))
    assert_minimum(op(x=x), fails, op(x=Tensor((1, 1), values=(1.0,), static=(1, None))))


def test_a_later_call_can_become_the_only_one():
    case = replace(op(mode="a"), then=[{"mode": "b"}, {"mode": "c"}])
    assert_minimum(case, lambda c: {"mode": "c"} in c.calls, op(mode="c"))


def test_training_and_needless_layers_are_dropped():
    chain = [Object("Dense", {"units": 3}), Object("LSTM", {"units": 4}), Object("Flatten")]
    case = replace(op(), chain=chain, train={"y": Tensor((2,)), "batch_size": 2})
    expected = replace(op(), chain=[Object("LSTM")])
    assert_minimum(case, lambda c: any(link.name == "LSTM" for link in c.chain), expected)


def test_samples_are_dropped_from_inputs_and_labels_alike():
    def fails(c):
        return c.call["x"].shape[0] == c.train["y"].shape[0] > c.train["batch_size"] > 1

    three = Tensor((3,), values=(1.0,) * 3)
    case = replace(op(x=Tensor((11, 4))), train={"y": Tensor((11, 2)), "batch_size": 4})
    expected = replace(op(x=three), train={"y": three, "batch_size": 2})
    assert_minimum(case, fails, expected)


def test_an_extra_pass_is_used_and_held_to_the_same_order():
    def try_other_modes(case):
        yield from (op(mode=mode) for mode in ("zigzag", "constant"))

    assert_minimum(op(mode="reflect"), lambda c: c.call, op(mode="constant"), [try_other_modes])
