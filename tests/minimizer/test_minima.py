"""Exact minima. The predicates stand in for bugs, and run nothing."""

from dataclasses import replace

import numpy as np
import pytest

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.formats import canonical, from_data
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.values import Ref, Tensor, placed
from kerasfuzz.corpus.yaml_form import case_text, parse_case
from kerasfuzz.minimizer.minimize import minimize

ONE = Tensor((), values=(1.0,))


def op(**args):
    return Program((Step("call", "y", placed(args, "call"), "keras.ops.f"),))


def steps(*each):
    return parse_case(f"steps: [{', '.join(each)}]".encode())


def args(program):
    return program.calls[0].args


def data(program):
    return array(args(program)["x"])


def simulated_results(program):
    """Each call gives a 7, and each other step nothing."""
    return {Ref(step.name): Tensor((2,), values=(7.0, 7.0)) for step in program.calls}


def assert_minimum(case, fails, expected, extra_passes=()):
    def predicate(variant):
        try:
            return bool(fails(variant))
        except (LookupError, AttributeError, TypeError, ValueError):  # A needed part is gone.
            return False

    assert predicate(case)
    minimum = minimize(case, predicate, extra_passes, results_of=simulated_results)
    assert canonical(minimum.program) == canonical(expected)
    assert minimum.is_fixed_point


def test_nothing_is_left_where_anything_fails():
    parts = {"init": {"a": 1}, "call": {"x": {"tensor": [4, 5]}}, "settings": {"floatx": "float16"}}
    case = from_data({"target": "keras.ops.f", **parts})
    assert_minimum(case, lambda c: True, op())


def test_a_mask_that_does_not_fit():
    def fails(c):
        x, mask = args(c)["x"], args(c)["mask"]
        return args(c)["training"] and mask.dtype == "bool" and 1 < x.shape[-2] < mask.shape[-1]

    case = op(x=Tensor((6, 7, 9)), mask=Tensor((6, 11), "bool"), training=True, momentum=0.7)
    x, mask = Tensor((2, 1), values=(1.0, 1.0)), Tensor((3,), "bool", (True,) * 3)
    assert_minimum(case, fails, op(x=x, mask=mask, training=True))


def test_equal_sizes_shrink_together_with_the_argument_that_they_match():
    def fails(c):
        return args(c)["x"].shape[-1] == args(c)["state"].shape[-1] == args(c)["units"] > 1

    pair = Tensor((2,), values=(1.0, 1.0))
    case = op(x=Tensor((3, 9)), state=Tensor((3, 9)), units=9)
    assert_minimum(case, fails, op(x=pair, state=pair, units=2))


def test_an_axis_is_renumbered_when_another_is_removed():
    def fails(c):
        return args(c)["axis"] == args(c)["x"].rank - 1 >= 0

    expected = op(x=Tensor((1,), values=(1.0,)), axis=0)
    assert_minimum(op(x=Tensor((2, 3, 4, 5)), axis=3), fails, expected)


def test_arguments_that_are_valid_only_together_are_dropped_together():
    assert_minimum(op(low=1, high=2), lambda c: ("low" in args(c)) == ("high" in args(c)), op())


def test_numbers_stop_at_the_threshold():
    def fails(c):
        return args(c)["n"] >= 17 and args(c)["shift"] < 0 and 0 < args(c)["rate"] < 1

    assert_minimum(op(n=1000, shift=-9, rate=0.731), fails, op(n=17, shift=-1, rate=0.5))


def test_a_tuple_becomes_a_scalar_unless_it_must_stay():
    def fails(c):
        return isinstance(args(c)["axes"], tuple) and "size" in args(c)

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
        return (
            args(c)["x"].dtype == "float16" and "int" in args(c)["i"].dtype and args(c)["y"].dtype
        )

    case = op(x=Tensor((2,), "float16"), y=Tensor((2,), "bfloat16"), i=Tensor((2,), "int8"))
    expected = op(x=replace(ONE, dtype="float16"), y=ONE, i=Tensor((), "int32", (1,)))
    assert_minimum(case, fails, expected)


def test_only_the_unknown_size_that_matters_stays():
    def fails(c):
        return args(c)["x"].symbolic_shape[1] is None

    x = Tensor((4, 5, 6), static=(None, None, None), keras_mask=Tensor((4, 5), "bool"))
    assert_minimum(op(x=x), fails, op(x=Tensor((1, 1), values=(1.0,), static=(1, None))))


def test_an_image_that_cannot_shrink_stays_a_formula():
    x = Tensor((1, 224, 224, 3), "float16")
    ones = Tensor(x.shape, fill="ones")
    assert_minimum(op(x=x), lambda c: args(c)["x"].shape == x.shape, op(x=ones))
    assert len(case_text(op(x=ones))) < 100


def test_a_later_call_can_become_the_only_one():
    case = from_data({"target": "keras.ops.f", "call": {"mode": "a"}, "then": [{"mode": "c"}, {}]})
    assert_minimum(case, lambda c: {"mode": "c"} in [s.args for s in c.calls], op(mode="c"))


# a -> b -> d -> f, and a -> c -> e -> f.
BRANCHING = steps(
    "{let: x, value: {tensor: [4, 3]}}",
    "{let: a, call: a_op, args: {x: {ref: x}}}",
    "{let: b, call: b_op, args: {x: {ref: a}, axis: 1}}",
    "{let: c, call: c_op, args: {x: {ref: a}, y: {ref: x}}}",
    "{let: d, call: d_op, args: {x: {ref: b}}}",
    "{let: e, call: e_op, args: {x: {ref: c}, axis: -1}}",
    "{let: f, call: f_op, args: {x: {ref: d}, y: {ref: e}}}",
)
A_ONE = "{tensor: [], values: [1.0]}"


def inputs_of(program, api):
    return [step.args["x"] for step in program.calls if program.api_of(step) == api]


@pytest.mark.parametrize("api", sorted(BRANCHING.names))
def test_a_fault_in_one_op_of_six_ends_as_that_call(api):
    expected = steps(f"{{call: {api}, args: {{x: {A_ONE}}}}}")
    assert_minimum(BRANCHING, lambda c: inputs_of(c, api), expected)


@pytest.mark.parametrize(("first", "second"), ["ce", "bf"], ids=["adjacent", "a step between"])
def test_a_fault_that_needs_two_ops_ends_as_those_two(first, second):
    def fails(c):
        sources = c.until(c.by_name[second]).by_name
        return first in sources and "x" in sources[first].args and "x" in sources[second].args

    expected = steps(
        f"{{let: {first}, call: {first}_op, args: {{x: {A_ONE}}}}}",
        f"{{call: {second}_op, args: {{x: {{ref: {first}}}}}}}",
    )
    assert_minimum(BRANCHING, fails, expected)


def test_a_result_that_a_fault_needs_is_written_as_a_tensor():
    def fails(c):
        (x,) = inputs_of(c, "d_op") or [None]
        return x == Ref("b") or 7 in array(x)

    expected = steps("{call: d_op, args: {x: {tensor: [], values: [7.0]}}}")
    assert_minimum(BRANCHING, fails, expected)


def trained(target, x, chain=(), **train):
    train = {"loss": {"object": "L"}, "y": x} | train
    return from_data({"target": target, "call": {"x": x}, "chain": list(chain), "train": train})


LINKS = [{"object": "LSTM", "init": {"units": 4}}, {"object": "Flatten"}]
MODEL = trained("Dense", {"tensor": [11, 4]}, LINKS, batch_size=4)


def test_training_and_needless_layers_are_dropped():
    expected = from_data({"target": "LSTM", "call": {}})
    assert_minimum(MODEL, lambda c: "LSTM" in map(c.api_of, c.calls), expected)


def test_a_model_keeps_the_layer_at_fault_and_drops_samples_from_inputs_and_labels_alike():
    def fails(c):
        model, compiling, fitting = c.inlined().model_steps
        x, y, size = (fitting.args[name] for name in ("x", "y", "batch_size"))
        is_whole = compiling.args["loss"].name == "L" and c.inlined().calls[0].args == {"x": x}
        has_layer = "Dense" in c.needed_for([model.name]).names
        return is_whole and has_layer and x.shape[0] == y.shape[0] > size > 1

    assert_minimum(
        MODEL, fails, trained("Dense", {"tensor": [3], "values": [1.0] * 3}, batch_size=2)
    )


def test_one_fit_loses_each_option_that_plays_no_part():
    def learns(c):
        return c.model_steps[-1].method in ("fit", "train_on_batch") and "y" in c.steps[-1].args

    options = {"metrics": [{"object": "M"}], "optimizer": {"object": "Adam"}, "batch_size": 2}
    case = trained("Dense", {"tensor": [4, 2]}, sample_weight={"tensor": [4]}, **options)
    found = minimize(case, lambda c: c.model_steps and learns(c)).program
    left = [(step.method, *step.args) for step in found.model_steps[1:]]
    assert [each for each in left if each != ("compile",)] == [("train_on_batch", "y")]


def test_a_result_becomes_the_input_of_the_model():
    def fails(c):
        model, _, fitting = c.model_steps
        if fitting.method != "fit":
            return False
        (x,) = [step.args["value"] for step in c.steps if step.is_literal]
        is_fed = c.calls[0].refs == model.refs[:1] == fitting.refs
        is_seven = "LSTM" in c.names or 7 in array(x)
        return is_fed and is_seven and "Flatten" in c.needed_for([model.name]).names

    expected = steps(
        "{let: x_2, value: {tensor: [], values: [7.0]}}",
        "{let: flatten, new: Flatten}",
        "{let: flatten_out, call: flatten, args: [{ref: x_2}]}",
        "{let: model, model: {inputs: {ref: x_2}, outputs: {ref: flatten_out}}}",
        "{call: model.compile}",
        "{call: model.fit, args: {x: {ref: x_2}}}",
    )
    assert_minimum(MODEL, fails, expected)


def test_an_extra_pass_is_used_and_held_to_the_same_order():
    def try_other_modes(case):
        yield from (op(mode=mode) for mode in ("zigzag", "constant"))

    assert_minimum(op(mode="reflect"), lambda c: args(c), op(mode="constant"), [try_other_modes])


DENSE_MODEL = (
    "{let: x, value: {tensor: [1, 1]}}",
    "{let: dense, new: keras.layers.Dense, args: {units: 1}}",
    "{let: h, call: dense, args: {inputs: {ref: x}}}",
)


@pytest.mark.parametrize(
    "copying",
    [
        "keras.saving.load_model, args: {filepath: {file: model.keras}}",
        "keras.models.clone_model, args: {model: {ref: model}}",
    ],
)
def test_a_copy_that_plays_no_part_gives_way_to_the_model(copying):
    case = steps(
        *DENSE_MODEL,
        "{let: model, model: {inputs: {ref: x}, outputs: {ref: h}}}",
        "{call: model.save, args: {filepath: {file: model.keras}}}",
        f"{{let: again, call: {copying}}}",
        "{call: again.summary}",
    )
    found = minimize(case, lambda c: c.steps[-1].method == "summary").program
    assert [(step.receiver, step.method) for step in found.model_steps[1:]] == [
        ("model", "summary")
    ]


def test_an_op_that_only_gives_a_second_output_becomes_a_dense_layer():
    case = steps(
        *DENSE_MODEL,
        "{let: y, call: keras.ops.tanh, args: {x: {ref: x}}}",
        "{let: model, model: {inputs: {ref: x}, outputs: [{ref: h}, {ref: y}]}}",
        "{call: model.summary}",
    )
    found = minimize(case, lambda c: len(c.calls) == 2 and c.steps[-1].method == "summary").program
    assert [found.api_of(call) for call in found.calls] == ["keras.layers.Dense"] * 2
