"""Seeded properties of the YAML form. benchmarks/fuzz_reader.py searches further."""

import math
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.data import DTYPES, FILLS
from corpus.encoding import canonical, digest
from corpus.errors import InputError
from corpus.validation import validated
from corpus.values import Case, Function, Object, Tensor
from corpus.yaml_form import case_text, parse_case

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
cases = st.builds(
    Case,
    st.just("keras.ops.f"),
    init=arguments,
    call=arguments,
    then=st.lists(arguments, max_size=1),
    chain=st.lists(st.builds(Object, texts, arguments), max_size=1),
)


@settings(max_examples=60)
@given(cases)
def test_any_case_survives_the_round_trip(case):
    assert canonical(parse_case(case_text(case).encode())) == canonical(case)


SCRAPS = b"[ ] { } ( ) , : - ? & * ! | > # \" ' \\ \n \t \xff &a *a <<: None 1e400 -1 [] {} (2,3)"


@st.composite
def damaged_samples(draw):
    content = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        scrap = draw(st.sampled_from(SCRAPS.split(b" ")) | st.binary(max_size=3))
        content = content[:start] + scrap + content[start + draw(st.integers(0, 8)) :]
    return content


@settings(max_examples=400)
@given(content=st.binary() | damaged_samples())
def test_any_bytes_give_a_case_or_a_one_line_refusal(registry, content):
    try:
        case = validated(parse_case(content), registry.catalog)
    except InputError as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert case.target in registry.catalog


def test_the_digest_ignores_the_order_of_arguments_but_not_their_types():
    def of(**call):
        return digest(Case("f", call=call))

    assert of(a=1, b=2) == of(b=2, a=1)
    assert len({of(a=1), of(a=1.0), of(a=True), of(a="1"), of(a=[1]), of(a=(1,))}) == 6
