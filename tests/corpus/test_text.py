"""Text where a parameter takes none. The files in typed/ are fixtures, typed as people would."""

import random
from pathlib import Path

import pytest

from kerasfuzz.corpus.api import Api, Catalog, Parameter
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.validation import read_as_text, validated
from kerasfuzz.corpus.values import find
from kerasfuzz.corpus.yaml_form import parse_case
from tests.programs import read

TYPED = Path(__file__).with_name("typed")


def layer(name, init):
    return f"target: {name}\ninit:\n  {init}\ncall: {{inputs: {{tensor: [2, 3]}}}}"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("fraction", r"init\.scale: '1\./255' is text here"),
        ("trailing-comma", r"init\.use_bias: 'False,' is text here"),
        ("values-transposed", r"call\.x\.values: nested as \[3, 2\], but the shape is \[2, 3\]"),
    ],
)
def test_a_typed_file_is_refused_by_its_key(registry, name, message):
    with pytest.raises(InputError, match=f"^{message}"):
        read((TYPED / f"{name}.yaml").read_text(), registry)


def test_a_typed_file_with_a_real_size_is_read(registry):
    assert read((TYPED / "embedding.yaml").read_text(), registry).target == "keras.layers.Embedding"


@pytest.mark.parametrize(
    "text",
    [
        *("no", "Off", '"false"', "True,", "None,", "true;", '"0.5"', "0,5", "1_000", "1e-3,"),
        *("1/3", "2**4", "2 * (3 + 1)", "50%", '"(2, 3)"', '"()"', "\u22121", "\u201ca\u201d"),
    ],
)
def test_text_that_was_meant_as_another_value_is_refused_except_as_a_name(registry, text):
    with pytest.raises(InputError, match=r"^init\.axis: .* is text here"):
        read(layer("Softmax", f"axis: {text}"), registry)
    assert read(layer("Softmax", f"name: {text}"), registry).steps[0].args == {
        "name": text.strip('"')
    }


@pytest.mark.parametrize(
    ("name", "init", "keys"),
    [
        ("Dense", "units: two", ["init.units"]),
        (
            "Dense",
            "{units: 2, use_bias: Flase, lora_rank: none}",
            ["init.use_bias", "init.lora_rank"],
        ),
        ("Rescaling", "scale: np.pi", ["init.scale"]),
        ("ReLU", "max_value: inf", ["init.max_value"]),
        ("Reshape", "target_shape: [3, 1/2]", ["init.target_shape.1"]),
        ("ZeroPadding1D", "padding: same", ["init.padding"]),
        (
            "TimeDistributed",
            "layer: {object: Dense, init: {units: n, activation: relu}}",
            ["init.layer.units"],
        ),
        ("Dense", "{units: 2, activation: rellu, bias_regularizer: l3, dtype: half}", []),
        ("MaxPooling1D", "{padding: full, data_format: NHWC}", []),
        ("StringLookup", "vocabulary: ['no', '1']", []),
    ],
)
def test_other_text_opens_and_is_named_where_none_is_taken(registry, name, init, keys):
    found = read_as_text(read(layer(name, init), registry), registry.catalog)
    assert found == [f"{key} was read as text" for key in keys]


def test_a_users_parameter_takes_text_unless_its_signature_says_otherwise():
    parameters = (
        Parameter("ratio", default="4:3"),
        Parameter("version", annotation="str"),
        Parameter("kind"),
        Parameter("width", annotation="int | None"),
    )
    catalog = Catalog({"mine.f": Api("mine.f", "function", call=parameters)})
    text = b"{target: mine.f, call: {ratio: '16:9', version: '1.0', kind: a, width: a}}"
    program = validated(parse_case(text), catalog)
    assert read_as_text(program, catalog) == ["call.width was read as text"]


def test_no_text_that_a_declaration_draws_is_refused_and_none_that_is_valid_is_named(registry):
    for name in registry.select():
        target, rng = registry[name], random.Random(name)
        if target.api.needs_a_model:
            continue
        call = target.generate(rng)
        c = target.context(call)
        c.rng = rng
        for parameter in sorted(target.declaration.domains.keys() & target.domains.keys()):
            c.focus(parameter)
            drawn = target.domains[parameter].draw(c)
            for value in (drawn, *target.domains[parameter].invalidate(drawn, c)):
                if find(str, value):
                    varied = Call.of(target.api, call.arguments | {parameter: value})
                    notes = read_as_text(
                        validated(varied.alone(), registry.catalog), registry.catalog
                    )
                    assert not notes or target.label(varied).validity != "valid", varied
