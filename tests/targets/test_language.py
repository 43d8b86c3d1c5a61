"""The declaration language, on made-up signatures."""

import math
import random
from dataclasses import replace

import pytest

from kerasfuzz.corpus.api import Api, Parameter
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Object, Tensor
from kerasfuzz.fuzz.declaration import (
    INT,
    Axis,
    Custom,
    Family,
    Indices,
    Instance,
    Int,
    Ints,
    Many,
    Maybe,
    OneOf,
    Range,
    Real,
    Seq,
    Structured,
    T,
    Unsure,
    When,
)
from kerasfuzz.fuzz.targets.registry import bind

VALID = Label("valid")


def declare(kind="function", **parts):
    """Return a target with one required parameter for each domain."""
    family = Family("keras.ops")
    family("f", **parts)
    record = family.records["keras.ops.f"]
    call = tuple(Parameter(name, required=True) for name in record.declaration.domains)
    return bind(Api("keras.ops.f", kind, call=call), record)


def label(target, **arguments):
    return target.label(Call.of(target.api, arguments))


def t(*shape, **keys):
    return Tensor(shape, **keys)


def ids(*values):
    return t(len(values), dtype="int32", values=values)


EVEN = Custom(lambda rng, c: 2 * rng.randint(0, 4), lambda value, c: value % 2 == 0)
SORTED = Structured(
    lambda rng, shape, c: sorted(rng.random(shape)), lambda x, c: list(x) == sorted(x)
)
# Each domain of `y`, beside an `x` of shape (2, 3), with valid, invalid and unknown values.
DOMAINS = {
    "OneOf": (OneOf(1, "a", wrong=["b"]), [1, "a"], ["b"], [True, "c"]),
    "Int": (Int(1, 3), [1, 99], [0], [1.0, True, None]),
    "Int, bounded by x": (Int(0, lambda c: c.C, "unknown", "invalid"), [3], [4], [-1]),
    "Real": (Real(0.0, 1.0, below="invalid"), [0, 1.0], [-0.1], [1.1, math.nan]),
    "Seq": (Seq(Int(1, 3), 2), [(1, 2), [3, 3]], [(1,), (0, 1)], [1]),
    "Ints": (Ints(1, 3, 2), [2, (1, 2)], [0, (1, 2, 3)], ["a"]),
    "Maybe": (Maybe(Int(1, 3)), [None, 1], [0], [0.5]),
    "When": (When(lambda c: OneOf(c.C, wrong=[0])), [3], [0], [2]),
    "Unsure": (Unsure(Int(1, 3)), [], [0], [1]),
    "Custom": (EVEN, [4], [3], [None]),
    "Axis": (Axis(), [0, 1, -2], [2, -3], [None, (0,)]),
    "Axis, many": (Axis(many=True, none=True), [None, (0, -1)], [(1, -1), (0, 2)], [()]),
    "Axis, added": (Axis(extra=1, first=1), [2, -2], [3], [0, -3]),
    "Instance": (
        Instance("Cell", units=Int(1, 3)),
        [Object("Cell", {"units": 1})],
        [Object("Cell", {"units": 0})],
        [Object("Cell"), Object("Other", {"units": 1})],
    ),
    "named size": (T("C _"), [t(3, 7)], [t(2, 7), t(3)], [t(3, 0), 1.0]),
    "run": (T("B *S 4"), [t(2, 4), t(2, 5, 6, 4)], [t(2, 5), t(4)], []),
    "size or 1": (T("B C?"), [t(2, 3), t(2, 1)], [t(1, 3)], []),
    "two patterns": (T("B", "B C"), [t(2), t(2, 3)], [t(3)], []),
    "exact shape": (T(lambda c: c.x.shape[::-1]), [t(3, 2)], [t(2, 3)], []),
    "rank": (T(rank=(1, 2)), [t(5), t(5, 5)], [t(), t(1, 1, 1)], []),
    "broadcast": (T("B C", broadcast=True), [t(), t(3), t(2, 1)], [t(2), t(1, 2, 3)], []),
    "fits": (T(fits="x"), [t(3), t(4, 1, 3)], [t(2)], []),
    "dtype": (T(), [t()], [t(dtype="int32")], [t(dtype="float16"), t(dtype="float64")]),
    "mixed": (T(mixed=True), [t(dtype="float16")], [], []),
    "static": (T("B C"), [t(2, 3, static=(None, 3))], [], [t(2, 3, static=(2, None))]),
    "masked": (T("B C", masked=True), [t(2, 3, keras_mask=t(2, dtype="bool"))], [], []),
    "not masked": (T("B C"), [], [], [t(2, 3, keras_mask=t(2, dtype="bool"))]),
    "Range": (T(values=Range(0, 1)), [t(2)], [], [t(2, fill="signed"), t(2, fill="nan")]),
    "Indices": (T(dtypes=INT, values=Indices(lambda c: c.C)), [ids(0, 2)], [ids(3), ids(-1)], []),
    "Structured": (T("_", values=SORTED), [t(2, values=(1, 2))], [], [t(2, values=(2, 1))]),
    "Many": (Many(T("N"), 2), [[t(4), t(4)]], [[t(4), t(5)], [t(4)]], [t(4)]),
}


@pytest.mark.parametrize("name", DOMAINS)
def test_a_domain_judges_values(name):
    domain, *groups = DOMAINS[name]
    target = declare(x=T("B C"), y=domain)
    for validity, values in zip(("valid", "invalid", "unknown"), groups, strict=True):
        for value in values:
            assert label(target, x=t(2, 3), y=value).validity == validity, value


@pytest.mark.parametrize("name", [name for name in DOMAINS if name != "Unsure"])
def test_a_domain_draws_valid_values(name):
    target, rng = declare("layer", x=T("B C"), y=DOMAINS[name][0]), random.Random(0)
    assert {target.label(target.generate(rng, attempts=1)) for _ in range(20)} == {VALID}


def test_a_label_names_the_argument_and_what_is_wrong_with_it():
    target = declare(x=T("B units"), units=Int(1, 5))
    assert label(target, x=t(2, 3), units=3) == VALID
    assert label(target, x=t(2, 3), units=4) == Label("invalid", "shape", "x")
    assert label(target, x=t(3), units=3) == Label("invalid", "rank", "x")


def test_the_channels_follow_the_data_format():
    target = declare(x=T("B _ @3"))
    last, first = (Call.of(target.api, {"x": x}) for x in (t(1, 5, 3), t(1, 3, 5)))
    setting = {"image_data_format": "channels_first"}
    assert target.label(last) == target.label(replace(first, settings=setting)) == VALID
    assert target.label(first).validity == "invalid"


def test_rules_between_arguments_label_and_guide_generation():
    target = declare(
        a=Int(0, 5),
        b=Int(0, 5),
        rules={"in order": lambda c: c.a <= c.b},
        unsure={"equal": lambda c: c.a == c.b},
    )
    assert label(target, a=2, b=1) == Label("invalid", relation="in order")
    assert label(target, a=1, b=1) == Label("unknown", relation="equal")
    rng = random.Random(0)
    assert all(call.args["a"] <= call.args["b"] for call in map(target.generate, [rng] * 30))


def test_repair_changes_only_what_no_longer_fits():
    target = declare(x=T("B C"), bias=T("C"), n=Int(1, 9))
    call = Call.of(target.api, {"x": t(2, 3), "bias": t(5, fill="ones"), "n": 7})
    repaired = target.repair(call, random.Random(0))
    assert repaired.args == {"x": t(2, 3), "bias": t(3, fill="ones"), "n": 7}


@pytest.mark.parametrize(
    ("fixed", "later", "validity"),
    [
        ((), t(7, 8, 4), "valid"),
        ((), t(2, 3, 5), "invalid"),
        ((), t(2, 4), "unknown"),
        (("S",), t(2, 8, 4), "invalid"),
    ],
)
def test_a_later_call_of_a_layer_may_change_only_the_free_sizes(fixed, later, validity):
    target = declare("layer", x=T("B *S C"), fixed=fixed)
    calls = (Call.of(target.api, {"x": x}) for x in (t(2, 3, 4), later))
    assert target.label(*calls).validity == validity


def test_a_mistake_in_a_declaration_is_raised_and_not_hidden():
    with pytest.raises(KeyError, match="Misspelt"):
        declare(x=T("B"), n=Int(1, lambda c: c.Misspelt)).generate(random.Random(0))
