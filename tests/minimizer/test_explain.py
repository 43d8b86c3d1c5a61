"""The notes on what a failure depends on. The predicates stand in for bugs."""

from corpus.data import array
from corpus.values import Case, Tensor
from minimizer.explain import explain


def op(**call):
    return Case("keras.ops.f", call=call)


def test_nothing_is_said_where_nothing_matters():
    explanation = explain(op(x=Tensor((2,), "int32", (1, 2)), axis=0), lambda case: True)
    assert explanation.notes == []
    assert op(x=Tensor((2,), "int32", (1, 2))) in explanation.failing


def test_an_argument_that_matters():
    notes = explain(op(training=True), lambda case: "training" in case.call).notes
    assert notes == ["Fails with `training=True`, but not with the default."]


def test_other_values_are_sorted_into_failing_and_passing():
    def fails(case):
        return case.call.get("mode") in ("wrap", "reflect")

    explanation = explain(op(mode="wrap"), fails, lambda address: ["wrap", "reflect", "edge"])
    assert explanation.notes == [
        'Fails with `mode="wrap"` and with `"reflect"`, but not with the default and `"edge"`.'
    ]
    assert op(mode="reflect") in explanation.failing
    assert all(map(fails, explanation.failing))


def test_a_variant_that_cannot_be_compared_is_not_called_passing():
    case = op(x=Tensor((2,), "int32"), axis=0)
    assert explain(case, lambda variant: variant == case or None, lambda address: [1]).notes == []


def test_the_sizes_that_matter():
    def fails(case):
        return case.call["mask"].shape[0] > 2 if case.call else None

    notes = explain(op(mask=Tensor((3,), "bool")), fails).notes
    assert notes == ["Axis 0 of `mask` fails at size 3, 4 and 5, but not at 1 and 2."]


def test_tied_sizes_are_varied_together():
    def fails(case):
        shapes = [tensor.shape for tensor in case.call.values()]
        return shapes[0] == (1,) if len(shapes) == 2 and shapes[0] == shapes[1] else None

    notes = explain(op(x=Tensor((1,)), y=Tensor((1,))), fails).notes
    assert notes == ["Axis 0 of `x` fails at size 1, but not at 2, 3, 4 and 5."]


def test_values_that_matter():
    def fails(case):
        return bool(array(case.call["x"], ("call", "x")) == 0) if case.call else None

    notes = explain(op(x=Tensor((), values=(0.0,))), fails).notes
    assert notes == ["The values matter: distinct ones between 0.1 and 0.9 do not show it."]


def test_a_dtype_that_matters():
    def fails(case):
        return case.call["x"].dtype == "float16" if case.call else None

    notes = explain(op(x=Tensor((), "float16")), fails).notes
    assert notes == ["Fails with `x` of dtype float16, but not float32."]


def test_an_unknown_size_that_matters():
    def fails(case):
        return None in case.call["x"].symbolic_shape if case.call else None

    notes = explain(op(x=Tensor((1,), static=(None,))), fails).notes
    assert notes == ["Fails only when the symbolic call has a size of None."]
