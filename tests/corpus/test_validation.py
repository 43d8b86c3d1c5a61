"""A case may name only what the installed Keras exports."""

from pathlib import Path

import pytest

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.formats import canonical
from kerasfuzz.corpus.validation import NotInThisKeras, validated
from kerasfuzz.corpus.values import Function, Object
from kerasfuzz.corpus.yaml_form import parse_case, read_case

SAMPLES = sorted(Path(__file__).with_name("samples").iterdir())
X = "{tensor: [2, 3]}"


@pytest.fixture
def read(registry):
    return lambda text: validated(parse_case(text.encode()), registry.catalog)


def dense(init="units: 2", rest=""):
    return f"target: Dense\ninit: {{{init}}}\ncall: {{inputs: {X}}}\n{rest}"


def trained(keys):
    return dense(rest=f"train: {{y: {X}, {keys}}}")


MSE = "loss: {object: keras.losses.MeanSquaredError}"


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_sound_case_is_left_as_it_is(path, registry):
    assert canonical(validated(read_case(path), registry.catalog)) == canonical(read_case(path))


@pytest.mark.parametrize(
    "name", ["MaxPooling1D", "layers.MaxPooling1D", "MaxPool1D", "keras.layers.MaxPool1D"]
)
def test_a_short_name_or_an_alias_becomes_the_full_name(read, name):
    assert read(f"target: {name}\ncall: {{inputs: {X}}}").target == "keras.layers.MaxPooling1D"


def test_names_inside_arguments_become_full_too(read):
    cell = "{object: GRUCell, init: {units: 2, activation: {function: ops.tanh}}}"
    case = read(f"target: RNN\ninit: {{cell: {cell}}}\ncall: {{sequences: {X}}}")
    assert case.steps[0].args["cell"] == Object(
        "keras.layers.GRUCell", {"units": 2, "activation": Function("keras.ops.tanh")}
    )


REFUSALS = [
    ("target: Dence\ncall: {}", "target: unknown name 'Dence'; did you mean Dense?"),
    ("target: relu\ncall: {}", "target: relu is ambiguous: keras.activations.relu or keras.ops."),
    ("target: math.sqrt\ncall: {}", "target: unknown name 'math.sqrt'"),
    ("target: keras.layers.deserialize\ncall: {}", "target: unknown name"),
    ("target: keras.layers.TFSMLayer\ncall: {}", "target: unknown name"),
    ("target: keras.saving.load_model\ncall: {}", "target: keras.saving.load_model is only"),
    ("target: History\ncall: {}", "target: keras.callbacks.History cannot be called"),
    ("target: SGD\ncall: {}", "call: an optimizer is called only after a `build`"),
    (dense(""), "init.units: missing"),
    (dense("unit: 2"), "init.unit: keras.layers.Dense has no such parameter; did you mean units?"),
    (
        dense("training: true"),
        "init.training: keras.layers.Dense has no such parameter; it belongs",
    ),
    (dense('"units=1), print(1": 2'), "init.units=1), print(1: keras.layers.Dense has no such"),
    (dense(rest="then: [{x: 1}]"), "then.0.x: keras.layers.Dense has no such parameter"),
    (dense("units: 2, activation: {function: print}"), "init.activation: unknown name 'print'"),
    (dense("units: {object: pathlib.Path}"), "init.units: unknown name 'pathlib.Path'"),
    (dense("units: {object: ops.tanh}"), "init.units: write {function: keras.ops.tanh}"),
    (dense("units: {object: L1L2, init: {l3: 1}}"), "init.units.l3: keras.regularizers.L1L2 has"),
    (
        dense("units: 2, activation: [{dict: {class_name: function, config: sqrt}}]"),
        "init.activation.0: serialized objects are refused",
    ),
    (
        f"target: StringLookup\ninit: {{vocabulary: words.txt}}\ncall: {{inputs: {X}}}",
        "init.vocabulary: file paths are refused",
    ),
    (
        dense(rest="chain: [{object: IntegerLookup, init: {vocabulary: ids.txt}}]"),
        "chain.0.vocabulary: file paths are refused",
    ),
    (f"target: meshgrid\ncall: {{x: {X}}}", "call.x: this parameter is variadic; give a list"),
    (dense(rest="settings: {floatz: float16}"), "settings.floatz: unknown setting; did you mean"),
    (dense(rest="settings: {floatx: int8}"), "settings.floatx: expected one of float32,"),
    (
        f"target: ops.sum\ninit: {{axis: 0}}\ncall: {{x: {X}}}",
        "init.axis: keras.ops.sum has no such",
    ),
    (dense(rest="prepare: {adapt: 1}"), "prepare.adapt: keras.layers.Dense has no such method"),
    (dense(rest="then: [{}]\nchain: [{object: Flatten}]"), "chain: needs a layer"),
    (dense(rest="chain: [{object: History}]"), "chain.0: keras.callbacks.History cannot be called"),
    (trained("loss: mse"), "train.loss: expected an object or a function"),
    (trained("loss: {object: SGD}"), "train.loss: keras.optimizers.SGD is not a loss"),
    (trained(f"{MSE}, metrics: 1"), "train.metrics: expected a list"),
    (trained(f"{MSE}, metrics: [{{object: SGD}}]"), "train.metrics.0: keras.optimizers.SGD is not"),
    (trained(f"{MSE}, batch_size: 0"), "train.batch_size: expected a whole number from 1"),
    (trained(f"{MSE}, epochs: 2"), "train.epochs: unknown key"),
]


@pytest.mark.parametrize(("text", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_a_refusal_gives_the_key_and_the_cause(read, text, message):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert str(refusal.value).startswith(message)


def test_a_missing_parameter_is_told_apart_so_that_an_older_keras_can_skip_the_case(read):
    with pytest.raises(NotInThisKeras) as refusal:
        read(dense("units: 2, newer: 1"))
    assert (refusal.value.api, refusal.value.parameter) == ("keras.layers.Dense", "newer")
