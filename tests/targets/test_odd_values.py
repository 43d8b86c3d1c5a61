"""No value of any parameter may crash a declaration: people and mutations can write anything."""

import math
import random

import pytest

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.values import Function, Object, Tensor

ODD = [
    *(None, True, 0, -1, 6, 2**62, 0.5, math.nan, math.inf, "", "text"),
    *((), (2,), [0, -1], (None, 2), ["a"], ((1, 2), (3,)), (0.5, 2**62), {}, {"a": 1}),
    *(Tensor(()), Tensor((0,)), Tensor((2, 3), "string"), Tensor((1,) * 8, "int32")),
    *(Tensor((2,), "complex64"), Tensor((2, 2), "bool"), [Tensor((2,)), Tensor(())]),
    *(Function("keras.ops.add"), Object("keras.layers.Dense", {"units": "a"})),
]


def use(target, call, odd, rng):
    """Return the label of `odd`, after all else that a declaration is asked about it."""
    target.label(call, odd)
    target.later_call(odd, rng)
    return target.label(odd)


@pytest.mark.parametrize(
    ("name", "parameter", "value", "validity"),
    [
        ("keras.layers.Reshape", "target_shape", 6, "unknown"),
        ("keras.layers.Dot", "axes", 2**62, "invalid"),
        ("keras.ops.tensordot", "axes", 2**62, "invalid"),
    ],
)
def test_a_whole_number_where_it_makes_no_sense(registry, name, parameter, value, validity):
    target, rng = registry[name], random.Random(0)
    call = target.generate(rng)
    odd = Call.of(target.api, call.arguments | {parameter: value})
    assert use(target, call, odd, rng).validity == validity


def test_a_seeded_sweep_of_every_declared_parameter(registry):
    crashes = []
    for name in registry.select():
        target, rng = registry[name], random.Random(name)
        call = target.generate(rng)
        for parameter in sorted(target.declaration.domains.keys() & target.domains.keys()):
            value = rng.choice(ODD)
            try:
                use(target, call, Call.of(target.api, call.arguments | {parameter: value}), rng)
            except Exception as error:
                crashes.append(f"{name}({parameter}={value}): {error!r}")
    assert crashes == []
