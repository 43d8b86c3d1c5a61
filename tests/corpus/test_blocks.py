"""A model gives what its steps give, however its blocks and classes are written."""

import random

import pytest

from kerasfuzz.corpus.blocks import graph_of, habits_of
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.habits import HABITS
from kerasfuzz.corpus.models import model_script
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.yaml_form import case_text, parse_case
from kerasfuzz.fuzz.mutation.models.habits import rewritten
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.table import ORACLES_OF_MODELS
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.programs import read as read_text

MODEL = """\
format: 2
steps:
- {let: x, value: {tensor: [4, 2], static: [null, 2]}}
- {let: labels, value: {tensor: [4, 2]}}
- {let: first, new: Dense, args: {units: 2}}
- {let: norm, new: BatchNormalization}
- {let: last, new: Dense, args: {units: 2}}
- {let: a, call: first, args: {inputs: {ref: x}}}
- {let: b, call: norm, args: {inputs: {ref: a}}}
- {let: c, call: keras.ops.tanh, args: {x: {ref: b}}}
- {let: d, call: %s, args: {inputs: {ref: c}}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: d}, %s}}
"""
JOINED = """\
format: 2
steps:
- {let: x, value: {tensor: [4, 2], static: [null, 2]}}
- {let: m, value: {tensor: [4, 2], dtype: bool, static: [null, 2]}}
- {let: first, new: Dense, args: {units: 2}}
- {let: soft, new: keras.layers.Softmax}
- {let: a, call: first, args: {inputs: {ref: x}}}
- {let: b, call: soft, args: {inputs: {ref: a}, mask: {ref: m}}}
- {let: model, model: {inputs: [{ref: x}, {ref: m}], outputs: {ref: b}, %s}}
- {call: model.save, args: {filepath: {file: model.keras}}}
- {let: again, call: load_model, args: {filepath: {file: model.keras}}}
- {call: again, args: {inputs: [{ref: x}, {ref: m}]}}
"""
TRAINED = """\
- {call: model.compile, args: {loss: {object: keras.losses.Huber}, optimizer: {object: SGD}}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: labels}}}
- {call: model, args: {inputs: {ref: x}}}
"""
SAVED = """\
- {call: model.save, args: {filepath: {file: model.keras}}}
- {let: again, call: load_model, args: {filepath: {file: model.keras}}}
- {call: again, args: {inputs: {ref: x}}}
"""


def block(calls, habits=""):
    refs = ", ".join(f"{{ref: {name}}}" for name in calls)
    return f"{{dict: {{calls: [{refs}], {habits}}}}}"


def blocks(*each):
    return f"blocks: [{', '.join(each)}]"


def read(registry, written, use=TRAINED, last="last"):
    return validated(parse_case((MODEL % (last, written) + use).encode()), registry.catalog)


def failures(workers, program):
    trial = Trial(workers, program, ["torch"])
    assert trial.label.validity == "valid"
    return check(trial, ORACLES_OF_MODELS)


@pytest.mark.parametrize("use", [TRAINED, SAVED], ids=["trained", "saved"])
@pytest.mark.parametrize(
    ("written", "source"),
    [
        (blocks(block("ab", "made: build, kept: nested")), 'self.parts["main"][1](traced_a)'),
        (blocks(block("ac", "training: passed, gives: dict")), "training=training"),
        (blocks(block("a", "weights: true, gradient: true")), "self.kernel = self.add_weight"),
        (blocks(block("ab", "config: own, name: body")), "self.body_1 = keras.layers.Batch"),
        (
            blocks(block("ad", "as: model, made: outside"), block("ab", "as: sequential")),
            "Block(block_2, last)",
        ),
        (blocks(block("bc", "as: functional, cut: true")), "block_input = traced_a"),
        (blocks(block("a", "made: build, output_shape: true")), "def compute_output_shape"),
        (blocks(block("c", "as: function")), "Lambda(block_function)"),
        ("style: subclassed, habits: {dict: {train_step: true, counter: true}}", "zero_grad"),
        ("written: functions, nested: {ref: a}, wrapper: layer", "def compute_mask"),
    ],
)
def test_each_way_to_write_it_holds_to_the_flat_steps(workers, registry, written, source, use):
    program = read(registry, written, use)
    assert source in model_script(program, registry.catalog).text
    assert [each.actual for each in failures(workers, program)] == []


def test_a_build_takes_the_shape_of_each_argument(workers, registry):
    program = read_text(JOINED % blocks(block("ab", "shapes: true, mask: given")), registry)
    source = "def build(self, block_input_shape, attention_mask_shape)"
    assert source in model_script(program, registry.catalog).text
    assert failures(workers, program) == []


def test_a_layer_that_a_nested_model_shares_is_one_layer_until_it_is_loaded(workers, registry):
    written = blocks(block("a", "as: functional"))
    assert failures(workers, read(registry, written, TRAINED, last="first")) == []
    program = read(registry, written, SAVED, last="first")
    assert model_script(program, registry.catalog).text.count("= first(") == 2


def test_a_stored_wrapper_is_read_as_a_block(registry):
    stored = read(registry, "nested: {ref: a}, wrapper: functional")
    assert stored == read(registry, blocks(block("a", "as: functional")))


def test_a_name_that_keras_uses_is_the_cause_whatever_it_breaks(workers, registry):
    [failure] = failures(workers, read(registry, blocks(block("ab", "name: _layers"))))
    assert failure.causes == ("with an attribute named `_layers`",)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (blocks(block("ab"), block("bc")), "neither holds the other"),
        (blocks(block("bc", "as: sequential")), "a chain of layers"),
        (blocks(block("b", "as: lambda")), "holds only ops"),
        (blocks(block("a", "as: class")), "expected one of layer"),
        (blocks(block("b", "training: 'on'")), "layers that have no mode"),
        (blocks(block("a", "kep: list")), "did you mean kept"),
        (blocks(block("a", "name: 'a; b'")), "expected a name"),
        (blocks(block("a", "kept: [list]")), "expected one of list"),
        (blocks(block("a", "late: true")), "the subclassed model itself"),
        (blocks(block("ab"), block("a", "as: functional")), "only a Functional model"),
        ("blocks: {ref: a}", "expected a list"),
        ("habits: [late]", "expected .dict"),
    ],
)
def test_what_cannot_be_written_is_refused_with_its_cause(registry, written, cause):
    with pytest.raises(InputError, match=cause):
        read(registry, written)


def test_drawn_blocks_cover_every_call_once_and_come_to_every_habit(registry):
    editor, flat = Editor(registry, random.Random(0), lambda _: {}), read(registry, "")
    drawn = [rewritten(flat, editor) for _ in range(300)]
    for program in drawn:
        stored = validated(parse_case(case_text(program).encode()), registry.catalog)
        compile(model_script(stored, registry.catalog).text, "<script>", "exec")
        items = (x.items for x in graph_of(stored, stored.models[0]).outermost.descendants())
        assert sorted(x.name for each in items for x in each if hasattr(x, "name")) == [*"abcd"]
    drawn += [rewritten(read_text(JOINED % "", registry), editor) for _ in range(30)]
    assert {name for program in drawn for name, _ in habits_of(program)} == {"as", *HABITS}
