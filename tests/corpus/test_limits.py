"""What is too large is refused before it is built."""

import pytest

from kerasfuzz.corpus.encoding import MAX_RANK, MAX_STEPS
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.formats import from_data
from kerasfuzz.corpus.validation import MAX_ELEMENTS, check_limits
from kerasfuzz.corpus.yaml_form import MAX_ALIASES, MAX_BYTES, MAX_NESTING, MAX_NODES, parse_case
from tests.programs import read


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
    assert "x" in parse_case(text.encode()).calls[0].args


def op(x, **keys):
    return {"target": "f", "call": {"x": x}, **keys}


def checked(data):
    check_limits(program := from_data(data))
    return program


HALF = {"tensor": [MAX_ELEMENTS // 2]}
HUGE = {"object": "Dense", "init": {"units": 10**9}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (op({"tensor": [10**9, 10**9]}), "^call.x: .* elements"),
        (op({"tensor": [0, 10**9]}), "^call.x: .* elements"),
        (op([HALF, HALF, {"tensor": []}]), "^call.x.2: .* elements"),
        (op(1, then=[{}] * 20_000), "^then: longer than"),
        (op(1, chain=[{"object": "Dense"}] * MAX_STEPS), "^chain: longer than"),
        ({"steps": [{"call": "f"}] * 10_000}, "^steps: longer than"),
        (op(1, init={"units": 10**9}), "^init: .* weights"),
        (op(1, init={"input_dim": 10**6, "output_dim": 10**4}), "^init: .* weights"),
        (op(1, init={"layer": HUGE}), "^init: .* weights"),
        (op(1, chain=[HUGE]), "^chain.0: .* weights"),
        (op(HUGE), "^call.x: .* weights"),
    ],
)
def test_a_case_past_a_limit_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        checked(data)


def test_a_case_at_the_limits_passes_and_a_seed_sizes_nothing():
    data = op([HALF, HALF], init={"units": 64, "seed": 10**9}, then=[{}] * (MAX_STEPS - 2))
    assert len(checked(data).steps) == MAX_STEPS


@pytest.mark.parametrize(
    ("name", "init", "shape"),
    [
        ("Embedding", "input_dim: 10000, output_dim: 8", [2, 3]),
        ("Embedding", "input_dim: 50000, output_dim: 768", [8, 2048]),
        ("TextVectorization", "max_tokens: 20000", [2]),
        ("TextVectorization", "max_tokens: 1000000, output_sequence_length: 2048", [2]),
        ("Resizing", "height: 512, width: 512", [1, 1024, 1024, 3]),
        ("Dense", "units: 4096", [32, 25088]),
        ("Conv2D", "filters: 512, kernel_size: 3", [32, 224, 224, 3]),
        ("MelSpectrogram", "fft_length: 2048, sequence_stride: 512, max_freq: 8000", [1, 160000]),
    ],
)
def test_real_layers_lie_below_the_limits(registry, name, init, shape):
    x = f"{{tensor: {shape}}}"
    text = f"steps: [{{let: f, new: {name}, args: {{{init}}}}}, {{call: f, args: [{x}]}}]"
    assert read(text, registry).target == f"keras.layers.{name}"
