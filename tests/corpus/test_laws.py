"""Seeded properties of the YAML form. benchmarks/fuzz_reader.py searches further."""

import math
import random
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from kerasfuzz.corpus.data import DTYPES, FILLS, array
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.formats import canonical, digest, from_data
from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.rendering import render_forward
from kerasfuzz.corpus.validation import read_as_text, validated
from kerasfuzz.corpus.values import Function, Object, Tensor, find, put, walk
from kerasfuzz.corpus.yaml_form import case_text, load, parse_case
from kerasfuzz.fuzz.targets.labels import label
from tests.strategies import programs

SAMPLES = [path.read_bytes() for path in sorted(Path(__file__).with_name("samples").iterdir())]

LOOKALIKES = ["None", "null", "no", "1e-3", "(2, 3)", "<<", "- a", "a: b", " a\n b\n", "tensor", ""]
texts = st.sampled_from(LOOKALIKES) | st.text(max_size=8)
ELEMENTS = {"float32": st.floats(), "int8": st.integers(-128, 127), "string": texts}


@st.composite
def tensors(draw):
    shape = tuple(draw(st.lists(st.integers(0, 2), max_size=3)))
    static = draw(st.none() | st.tuples(*(st.sampled_from([size, None]) for size in shape)))
    mask = draw(st.sampled_from([None, Tensor(shape[:-1], "bool"), Tensor(shape[:-1])]))
    dtype = draw(st.sampled_from([*DTYPES, *ELEMENTS]))
    if dtype in ELEMENTS:
        values = draw(st.tuples(*[ELEMENTS[dtype]] * math.prod(shape)))
        return Tensor(shape, dtype, values, None, static, mask)
    return Tensor(shape, dtype, None, draw(st.sampled_from([None, *FILLS])), static, mask)


def mappings(values):
    return st.dictionaries(texts, values, max_size=3)


def containers(values):
    lists = st.lists(values, max_size=3)
    return lists | lists.map(tuple) | mappings(values) | st.builds(Object, texts, mappings(values))


scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | texts
leaves = scalars | tensors() | st.builds(Function, texts)
arguments = mappings(st.recursive(leaves, containers, max_leaves=4))


def data_of(program):
    """Format 1 writes a tensor where it is used, and a step that nothing uses not at all."""
    return sorted(repr(array(x)) for x in find(Tensor, program.pruned()).values())


@settings(max_examples=60)
@given(programs(tensors(), arguments))
def test_any_program_survives_the_round_trip_with_its_data(program):
    again = parse_case(case_text(program).encode())
    assert canonical(again) == canonical(program)
    assert data_of(again) == data_of(program)


SCRAPS = b"[ ] { } ( ) , : - ? & * ! | > # \" ' \\ \n \t \xff &a *a <<: None 1e400 -1 [] {} (2,3)"


@st.composite
def damaged_samples(draw):
    content = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        scrap = draw(st.sampled_from(SCRAPS.split(b" ")) | st.binary(max_size=3))
        content = content[:start] + scrap + content[start + draw(st.integers(0, 8)) :]
    return content


def is_accepted(registry, reader, content):
    """Take `content` as far as a script. Only a refusal of one line may stop it."""
    try:
        program = validated(reader(content), registry.catalog)
    except InputError as refusal:
        assert len(str(refusal).splitlines()) == 1
        return False
    assert program.target in registry.catalog
    again = validated(parse_case(case_text(program).encode()), registry.catalog)
    assert canonical(again) == canonical(program)
    read_as_text(program, registry.catalog)
    label(program, registry, results_of=lambda _: {})
    for render in (render_forward, render_models)[: 1 + bool(program.model_steps)]:
        compile(render(program, registry.catalog).script().text, "script", "exec")
    return True


@settings(max_examples=300)
@given(content=st.binary() | damaged_samples())
def test_any_bytes_give_a_script_or_a_one_line_refusal(registry, content):
    is_accepted(registry, parse_case, content)


def test_so_do_the_samples_with_their_parts_mixed_up(registry):
    """Damaged bytes seldom get past YAML. These do."""
    rng, samples = random.Random(0), [load(sample.decode()) for sample in SAMPLES]
    parts = [*walk(samples), *(((), x) for x in ([], {}, None, -1, "ops.add", "SGD", "Huber"))]
    accepted = 0
    for _ in range(500):
        data = rng.choice(samples)
        for _ in range(rng.randint(1, 2)):
            address, _ = rng.choice(list(walk(data)))
            akin = [x for at, x in parts if at[-1:] == address[-1:] or rng.random() < 0.02]
            data = put(data, address, rng.choice(akin or [None]))
        accepted += is_accepted(registry, from_data, data)
    assert accepted > 50


def test_the_digest_ignores_the_order_of_arguments_but_not_their_types():
    def of(**call):
        return digest(from_data({"target": "f", "call": call}))

    assert of(a=1, b=2) == of(b=2, a=1)
    assert len({of(a=x) for x in (1, 1.0, True, "1", [1], {"tuple": [1]})}) == 6
