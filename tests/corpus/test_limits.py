"""What is too large is refused before it is built."""

import pytest

from corpus.encoding import MAX_RANK
from corpus.errors import InputError
from corpus.validation import MAX_CALLS, MAX_ELEMENTS, check_limits
from corpus.values import Case, Object, Tensor
from corpus.yaml_form import MAX_ALIASES, MAX_BYTES, MAX_NESTING, MAX_NODES, parse_case


def as_yaml(value):
    return f"target: f\ncall:\n  x: {value}\n"


def as_json(value):
    return f'{{"target": "f", "call": {{"x": {value}}}}}'


def nested(depth, inside=""):
    return "[" * depth + inside + "]" * depth


def aliases(count):
    return f"[&a 1{', *a' * count}]"


def layered(count, around):
    """Anchors that each hold the one before, written into `around` in the place of @."""
    layers = (f"&a{i + 1} {around.replace('@', f'*a{i}')}" for i in range(count))
    return f"[&a0 {{k: 1}}, {', '.join(layers)}]"


MANY = ",".join("1" * MAX_NODES)
TOO_LARGE = {
    "bytes": (as_yaml("1") + "#" * MAX_BYTES, f"{MAX_BYTES} bytes"),
    "nesting": (as_yaml(nested(MAX_NESTING - 1)), "levels of nesting"),
    "nesting, JSON": (as_json(nested(MAX_NESTING - 1)), "levels of nesting"),
    "nesting past the stack": (as_json(nested(200_000)), "nesting"),
    "nesting by aliases": (as_yaml(layered(MAX_ALIASES, nested(20, "@"))), "levels of nesting"),
    "aliases": (as_yaml(aliases(MAX_ALIASES + 1)), f"{MAX_ALIASES} aliases"),
    "doubling aliases": (as_yaml(layered(25, "[@, @]")), f"{MAX_NODES} values"),
    "doubling merges": (as_yaml(layered(25, "{<<: [@, @]}")), f"{MAX_NODES} values"),
    "a cycle": (as_yaml("&a [*a]"), "contains itself"),
    "values": (as_yaml(f"[{MANY}]"), f"{MAX_NODES} values"),
    "values, JSON": (as_json(f"[{MANY}]"), f"{MAX_NODES} values"),
    "values in a tuple": (as_yaml(f"({MANY})"), f"{MAX_NODES} values"),
    "rank": (as_yaml(f"{{tensor: {[1] * (MAX_RANK + 1)}}}"), f"over the limit of {MAX_RANK}"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_file_past_a_limit_is_refused(name):
    text, cause = TOO_LARGE[name]
    with pytest.raises(InputError, match=cause):
        parse_case(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        as_yaml(nested(MAX_NESTING - 2)),
        as_json(nested(MAX_NESTING - 2)),
        as_yaml(aliases(MAX_ALIASES)),
        as_yaml("1").ljust(MAX_BYTES, "#"),
    ],
    ids=["nesting", "nesting, JSON", "aliases", "bytes"],
)
def test_a_file_at_a_limit_is_read(text):
    assert "x" in parse_case(text.encode()).call


HALF = Tensor((MAX_ELEMENTS // 2,))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"call": {"x": Tensor((10**9, 10**9))}}, "^call.x: .* elements"),
        ({"call": {"x": Tensor((0, 10**9))}}, "^call.x: .* elements"),
        ({"call": {"x": [HALF, HALF, Tensor(())]}}, "^call.x.2: .* elements"),
        ({"call": {"x": Tensor((1,) * (MAX_RANK + 1))}}, "^call.x: rank"),
        ({"then": [{}] * (MAX_CALLS + 1)}, "^then: longer than"),
        ({"chain": [Object("Dense")] * (MAX_CALLS + 1)}, "^chain: longer than"),
        ({"init": {"units": 10**6}}, "^init: .* weights"),
        ({"init": {"filters": 500, "kernel_size": (500, 500)}}, "^init: .* weights"),
        ({"init": {"units": 2000}, "call": {"x": HALF}}, "^init: .* weights"),
        ({"init": {"seed": 1}, "chain": [Object("Dense", {"units": 10**6})]}, "^chain.0: .* weig"),
    ],
)
def test_a_case_past_a_limit_is_refused(parts, message):
    with pytest.raises(InputError, match=message):
        check_limits(Case("f", **parts))


def test_a_case_at_the_limits_passes_and_a_seed_sizes_nothing():
    check_limits(
        Case("f", {"units": 64, "seed": 10**9}, {"x": [HALF, HALF]}, then=[{}] * MAX_CALLS)
    )
