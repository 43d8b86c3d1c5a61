"""Titles of made-up failures, on stand-ins for Keras's functions."""

from dataclasses import replace

import pytest

from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.corpus.calls import with_call_added
from kerasfuzz.corpus.failure import KINDS, Error, Label
from kerasfuzz.corpus.traits import HALF, NEGATIVE, SEVERAL, ZERO, Trait, traits
from kerasfuzz.corpus.values import Ref, Tensor
from kerasfuzz.triage.describe import report_of
from kerasfuzz.triage.titles import title
from tests.triage.samples import made_up_call, made_up_failure

CALL = made_up_call(x=Tensor((1,)))


def raising(stage="call", backends=("jax",), call=CALL, **fields):
    return made_up_failure(call, dict.fromkeys(backends, Error("KeyError", "", stage)), **fields)


def words(failure, trigger=()):
    return title(failure, trigger).partition("` ")[2]


@pytest.mark.parametrize(
    ("stage", "kind", "oracle", "expected"),
    [
        ("symbolic", "backend-error", "errors", "raises KeyError in a symbolic call"),
        ("backward", "wrong-gradient", "gradients", "raises KeyError in the backward pass"),
        ("fit", "batch", "training", "raises KeyError in `fit`"),
        ("symbolic", "crash", "errors", "crashes the process in a symbolic call"),
    ],
)
def test_an_error_is_called_one_with_where_it_happened(stage, kind, oracle, expected):
    assert words(raising(stage, kind=kind, oracle=oracle)) == expected


@pytest.mark.parametrize("kind", KINDS[2:])
def test_no_kind_of_error_is_called_a_wrong_result(kind):
    assert words(raising(kind=kind)).startswith("raises ")


def test_an_error_is_named_only_if_every_backend_raises_it():
    raised = {"jax": Error("TypeError", "", "call"), "torch": Error("RuntimeError", "", "call")}
    assert words(made_up_failure(CALL, raised)) == "raises errors"


def test_a_silent_failure_is_named_by_the_way_that_shows_it():
    assert words(made_up_failure(CALL, way="under jit")) == "gives another result under jit"


@pytest.mark.parametrize(
    ("backends", "where"),
    [(BUILT_IN, "[all backends]"), (("torch", "numpy"), "[numpy, torch]")],
)
def test_all_backends_means_every_built_in_one(backends, where):
    assert title(raising(backends=backends)).startswith(where)


@pytest.mark.parametrize(
    ("arguments", "trigger", "expected"),
    [
        ({"data": Tensor((1,), values=(-1,))}, [NEGATIVE], "negative `data`"),
        ({"x": 1, "at": Tensor((1,), "int32", (-1,))}, [NEGATIVE], "negative `at`"),
        ({"x": Tensor((1,), "float16"), "axis": 0}, None, "`axis=0` and float16 `x`"),
        ({"x": Tensor((1,)), "w": Tensor(())}, None, "a scalar `w`"),
        ({"x": Tensor((2, 1))}, None, "`x` of shape (2, 1)"),
        ({"x": Tensor((2,), fill="ones"), "mask": Tensor((2,), "bool", (1, 1))}, None, "`mask`"),
        ({"x": 1, "bins": list(range(99))}, None, "`bins`"),
    ],
)
def test_the_trigger_is_named(arguments, trigger, expected):
    call = made_up_call(**arguments)
    trigger = trigger or traits(call.alone(), [call])
    assert words(made_up_failure(call), trigger) == f"returns wrong values with {expected}"


def test_invalid_input_is_named_by_its_rule():
    failure = raising(kind="leak", label=Label("invalid", "range", "axis"))
    assert words(failure) == "raises a raw KeyError if `axis` is out of range"


def test_a_program_of_several_steps_names_the_other_apis():
    second = made_up_call("keras.ops.g", x=Ref("f"))
    failure = made_up_failure(second, program=with_call_added(CALL.alone(), second))
    assert title(failure) == "[jax] `keras.ops.g` returns wrong values when combined with `f`"


@pytest.mark.parametrize("length", [10, 45, 200])
def test_a_title_is_short_if_it_can_be_and_is_never_cut(length):
    call = made_up_call(f"keras.layers.{'L' * length}", x=1, a="a" * 20, b="b" * 20, c="c" * 20)
    failure = raising(backends=BUILT_IN[:3], call=call, kind="static-dtype")
    failure = replace(failure, traits=frozenset([HALF]))  # So it is one of a family.
    text = report_of(failure, failure.program, traits(failure.program, [call]), [], {}).title
    assert (len(text) <= 120) == (length < 200) and '`a="aaaa' in text and "..." not in text


def test_an_even_split_is_called_a_difference():
    failure = made_up_failure(CALL, backends=("torch", "jax"))
    vars(failure)["is_undecided"] = True
    report = report_of(failure, failure.program, [], [], {})
    assert report.title == "[jax, torch] `keras.ops.f` differs between backends"
    assert report.to_data()["undecided"] is True


def test_only_an_argument_that_was_seen_to_matter_is_named():
    zeros = Tensor((2,), fill="zeros")
    call = made_up_call(x=zeros, y_pred=zeros)
    failure = made_up_failure(call, idle_arguments=frozenset(["y_pred"]))
    assert words(failure, [ZERO]) == "returns wrong values with a zero in `x`"
    assert words(failure) == "returns wrong values"


def test_an_argument_is_named_once():
    failure = made_up_failure(made_up_call(x=1, seed=0), headline="loses `seed` in its config")
    assert words(failure, [Trait.given("seed")]) == "loses `seed` in its config"


def test_a_shape_is_not_named_for_having_several_elements():
    failure = made_up_failure(made_up_call(x=Tensor((2,))))
    assert "shape" not in words(failure, [SEVERAL])


def test_a_symbolic_dtype_that_other_backends_follow_is_not_called_wrong():
    failure = made_up_failure(CALL, results={"jax": "uint8"}, kind="static-dtype")
    assert words(failure) == "has a wrong symbolic output dtype"
    followed = replace(failure, results=failure.results | {"torch": "as expected"})
    assert words(followed) == "returns another dtype than its symbolic call"


def test_a_sequence_is_not_spelt_out_if_any_would_do():
    failure = raising(call=made_up_call(x=Tensor((1,)), axis=[0]))
    assert words(failure, [Trait("axis", "sequence")]).endswith("with a list for `axis`")
