"""Case files as people type and save them."""

import codecs
import json
import math
from pathlib import Path

import pytest

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.formats import canonical, from_data, to_data
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.corpus.yaml_form import case_text, dump, parse_case, read_case

CLEAN = """\
format: 1
target: keras.layers.BatchNormalization
init: {center: false, epsilon: 0.001, name: café, beta_regularizer: null}
call:
  inputs: {tensor: [2, 3], static: [null, 3]}
  training: true
"""
CASE = from_data(
    {
        "target": "keras.layers.BatchNormalization",
        "init": {"center": False, "epsilon": 0.001, "name": "café", "beta_regularizer": None},
        "call": {"inputs": {"tensor": [2, 3], "static": [None, 3]}, "training": True},
    }
)
AS_JSON = json.dumps(to_data(CASE), indent="\t")
WITH_TUPLES = CLEAN.replace("[2, 3]", "(2, 3)").replace("[null, 3]", "(None, 3)")
REPORT = {"format": 1, "id": "a-leak", "title": "dies at (2, 3)", "case": to_data(CASE)}

SPELLINGS = {
    "clean": CLEAN,
    "byte-order mark": codecs.BOM_UTF8 + WITH_TUPLES.encode(),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": WITH_TUPLES.replace("\n", "\r\n"),
    "no last newline": CLEAN.strip(),
    "document markers": f"---\n{CLEAN}...\n",
    "Markdown fences": f"```yaml\n{CLEAN}```\n",
    "comments": f"# It's (2, 3) \N{BUG}\n{WITH_TUPLES}",
    "no format": CLEAN.replace("format: 1\n", ""),
    "exponent": CLEAN.replace("0.001", "1e-3"),
    "Python words": CLEAN.replace("null", "None").replace("true", "True").replace("false", "False"),
    "shapes as tuples": WITH_TUPLES,
    "quoted shape": CLEAN.replace("[2, 3]", '"(2, 3)"'),
    "JSON with tabs": AS_JSON,
    "JSON with a byte-order mark": codecs.BOM_UTF8 + AS_JSON.encode(),
    "a printed Python dict": repr(to_data(CASE)),
    "a whole report": dump(REPORT | {"original": {"target": "another", "call": {}}}),
}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def value_of(text):
    return parse_case(f"target: f\ncall:\n  x: {text}\n".encode()).calls[0].args["x"]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_reads_as_the_clean_file(spelling):
    assert canonical(parse_case(as_bytes(SPELLINGS[spelling]))) == canonical(CASE)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("010", 10),
        ("-.inf", -math.inf),
        ("1.", 1.0),
        ("no", "no"),
        ("none", "none"),
        ('"None"', "None"),
        ("2024-01-02", "2024-01-02"),
        ("()", ()),
        ("(2,)", (2,)),
        ("(-0.1, 1e-3)  # a range", (-0.1, 0.001)),
        ("((1, 1), (0, None))", ((1, 1), (0, None))),
        ("[(1, 2), (3,)]", [(1, 2), (3,)]),
        ('"(2, 3)"', "(2, 3)"),
        ("run-(2)", "run-(2)"),
        ("(2) and more", "(2) and more"),
        ("{dict: {a: {tuple: [1]}}}", {"a": (1,)}),
        ("{tensor: [2, 1], values: [[1], [2]]}", Tensor((2, 1), values=(1, 2))),
        ("{tensor: [2], values: (1, 2)}", Tensor((2,), values=(1, 2))),
        ("{tensor: [], values: 7}", Tensor((), values=(7,))),
        (
            "{tensor: [1, 3], keras_mask: [false]}",
            Tensor((1, 3), keras_mask=Tensor((1,), "bool", (False,))),
        ),
    ],
)
def test_values(text, value):
    assert repr(value_of(text)) == repr(value)


def test_anchors_and_merges_repeat_a_call():
    case = parse_case(b"target: f\ncall: &a {x: 1, y: 2}\nthen: [*a, {<<: *a, y: 3}]")
    assert [step.args for step in case.calls[1:]] == [{"x": 1, "y": 2}, {"x": 1, "y": 3}]


def test_a_case_is_written_as_a_person_would():
    assert case_text(
        parse_case(b"{call: {x: {tensor: (2, 3)}, axis: (0, -1)}, target: keras.ops.sum}")
    ) == (
        "format: 1\ntarget: keras.ops.sum\ncall:\n  x: {tensor: [2, 3]}\n  axis: {tuple: [0, -1]}\n"
    )


def with_tensor(keys):
    return CLEAN.replace("tensor: [2, 3], static: [null, 3]", keys)


FAULTS = [
    ("# nothing\n", "is empty"),
    ("- 1", "a case is a mapping"),
    (f"{CLEAN}---\n{CLEAN}", "holds 2 documents"),
    (CLEAN.encode("latin-1"), "line 3: not UTF-8 text"),
    (CLEAN.replace("  ", "\t"), "line 5: found character that cannot start any token (indent"),
    (CLEAN.replace("format: ", "format:\xa0"), "no-break spaces"),
    (AS_JSON.replace("\t", " ").replace("{\n", "{\n // why\n", 1), "a comment starts with #"),
    (CLEAN + "  training: false\n", "line 7: 'training' is given twice"),
    ('{"target": "a", "target": "b"}', "line 1: 'target' is given twice"),
    ('{"target": "\\ud800", "call": {}}', "line 1: found invalid Unicode"),
    (CLEAN.replace("true", "!!python/name:math.pi"), "line 6: the tag"),
    (
        CLEAN.replace("format: 1", "format: 3"),
        "format: this kerasfuzz reads formats 1 and 2, not 3",
    ),
    (CLEAN.replace("init", "innit"), "innit: unknown key; did you mean init?"),
    (CLEAN + '"a\\nb": 1', "'a\\nb': unknown key"),
    ("call: {}", "target: expected a name"),
    ("target: f", "call: missing"),
    (CLEAN + "then: {x: 1}", "then: expected a list"),
    (CLEAN + "chain: [Dense]", "chain: expected layers"),
    (CLEAN.replace("0.001", "9" * 40), "init.epsilon: this whole number does not fit in 64 bits"),
    (with_tensor("tensr: [2]"), "call.inputs: a mapping needs exactly one of the keys"),
    (with_tensor("tensor: [None, 3]"), "call.inputs.tensor: a size is a whole number from 0, not"),
    (with_tensor("tensor: [2.0]"), "call.inputs.tensor: a size is a whole number from 0, not 2.0"),
    (with_tensor("tensor: [2], dtype: flaot32"), "call.inputs.dtype: unknown dtype 'flaot32'; did"),
    (with_tensor("tensor: [2], fill: zero"), "call.inputs.fill: unknown fill 'zero'; did you mean"),
    (
        with_tensor("tensor: [2], values: [1]"),
        "call.inputs.values: shape [2] needs 2 values, not 1",
    ),
    (
        with_tensor("tensor: [4], values: [[1, 2], [3, 4]]"),
        "values: nested as [2, 2], but the shape",
    ),
    (with_tensor("tensor: [2, 2], values: ((1, 2, 3), (4,))"), "values: nested unevenly"),
    (with_tensor("tensor: [3], values: [1, [2, 3]]"), "values: nested unevenly"),
    (with_tensor("tensor: [1, 2, 1], keras_mask: [[true], [true]]"), "values: nested as [2, 1]"),
    (CLEAN.replace("true", "{ref: x}"), "call.training: this needs format 2"),
    (with_tensor("tensor: [1], values: [1], fill: ones"), "give values or fill, not both"),
    (with_tensor("tensor: [1], values: [inf]"), "write .inf or .nan"),
    (with_tensor("tensor: [1], dtype: int8, values: [128]"), "128 is not a value of dtype int8"),
    (with_tensor("tensor: [1], dtype: int32, values: [0.5]"), "0.5 is not a value of dtype int32"),
    (with_tensor("tensor: [2], static: [3]"), "call.inputs.static: must be [2] with null"),
    (with_tensor("tensor: [2], keras_mask: true"), "call.inputs.keras_mask: expected"),
]


@pytest.mark.parametrize(("content", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_fault_gets_one_line_with_the_file_the_key_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "broken.yaml"
    path.write_bytes(as_bytes(content))
    with pytest.raises(InputError) as refusal:
        read_case(path)
    (line,) = str(refusal.value).splitlines()
    assert line.startswith(f"{path}: ")
    assert cause in line


def test_a_missing_file_is_named():
    with pytest.raises(InputError, match=r"^absent\.yaml: No such file"):
        read_case(Path("absent.yaml"))
