"""The notes on what a failure depends on. The predicates stand in for bugs."""

import pytest

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.values import Ref, Tensor
from kerasfuzz.minimizer.explain import explain


def op(**call):
    return Program((Step("call", "f", call, "keras.ops.f"),))


def args(program):
    return program.steps[-1].args


def test_nothing_is_said_where_nothing_matters():
    assert explain(op(x=Tensor((2,), "int32", (1, 2)), axis=0), lambda case: True) == []


def test_an_argument_that_matters():
    notes = explain(op(training=True), lambda case: "training" in args(case))
    assert notes == ["Fails with `training=True`, but not with the default."]


def test_other_values_are_sorted_into_failing_and_passing():
    def fails(case):
        return args(case).get("mode") in ("wrap", "reflect")

    notes = explain(op(mode="wrap"), fails, lambda address: ["wrap", "reflect", "edge"])
    assert notes == [
        'Fails with `mode="wrap"` (also `"reflect"`), but not with the default or `"edge"`.'
    ]


def test_a_variant_that_cannot_be_compared_is_not_called_passing():
    case = op(x=Tensor((2,), "int32"), axis=0)
    assert explain(case, lambda variant: variant == case or None, lambda address: [1]) == []


@pytest.mark.parametrize(
    ("failing", "words"),
    [
        ((3, 4, 5), "is longer than 2"),
        ((96,), "is longer than 5"),
        ((1,), "has size 1"),
        ((1, 2), "is shorter than 3"),
        ((2, 3, 5), None),
        ((1, 3, 4, 5), None),
    ],
)
def test_sizes_are_mentioned_only_if_a_limit_parts_failing_from_passing(failing, words):
    def fails(case):
        return args(case)["mask"].shape[0] in failing if args(case) else None

    notes = explain(op(mask=Tensor(failing[-1:], "bool")), fails)
    note = f"Of the sizes tried, it fails only if axis 0 of `mask` {words}."
    assert notes == ([note] if words else [])


def test_a_tensor_that_must_be_given():
    notes = explain(op(mask=Tensor((), "bool")), lambda case: "mask" in args(case))
    assert notes == ["Passes without `mask`."]


def test_a_step_that_names_a_tensor_is_never_left_empty():
    named = Step("value", "x", {"value": Tensor(())})
    program = Program((named, *op(x=Ref("x")).steps))
    assert explain(program, lambda case: case.steps[0].is_literal) == []


def test_tied_sizes_are_varied_together():
    def fails(case):
        shapes = [tensor.shape for tensor in args(case).values()]
        return shapes[0] == (1,) if len(shapes) == 2 and shapes[0] == shapes[1] else None

    notes = explain(op(x=Tensor((1,)), y=Tensor((1,))), fails)
    assert notes == ["Of the sizes tried, it fails only if axis 0 of `x` has size 1."]


def test_values_that_matter():
    def fails(case):
        return bool(array(args(case)["x"]) == 0) if args(case) else None

    notes = explain(op(x=Tensor((), values=(0.0,))), fails)
    assert notes == ["The values matter: distinct ones between 0.1 and 0.9 do not show it."]


def test_a_dtype_that_matters():
    def fails(case):
        return args(case)["x"].dtype == "float16" if args(case) else None

    notes = explain(op(x=Tensor((), "float16")), fails)
    assert notes == ["Fails with float16 `x`, but not with float32."]


def test_a_scalar_that_matters():
    def fails(case):
        return args(case)["x"].shape == () if args(case) else None

    notes = explain(op(x=Tensor(())), fails)
    assert notes == ["Fails with a scalar, but not with the same value in a vector."]


def test_scalars_that_do_not_matter_fail_as_vectors_too():
    tried = []
    explain(op(x=Tensor(()), y=Tensor(())), lambda case: not tried.append(case))
    assert op(x=Tensor((1,)), y=Tensor((1,))) in tried


def test_an_unknown_size_that_matters():
    def fails(case):
        return None in args(case)["x"].symbolic_shape if args(case) else None

    notes = explain(op(x=Tensor((1,), static=(None,))), fails)
    assert notes == ["Fails only when the symbolic call has a size of None."]
