"""Programs as lists of steps: how they are read, written and refused."""

from pathlib import Path

import numpy as np
import pytest

from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.formats import to_data
from kerasfuzz.corpus.models import render_models
from kerasfuzz.corpus.program import MODEL, Step
from kerasfuzz.corpus.values import Object, Ref, Tensor, tensors
from kerasfuzz.corpus.yaml_form import case_text, load
from tests.programs import read

SAMPLES = Path(__file__).with_name("samples")
SKETCH, RELOADED = ((SAMPLES / f"{name}.yaml").read_text() for name in ("sketch", "reloaded"))
X = "{let: x, value: {tensor: [2, 3], static: [null, 3]}}"
DENSE = "{let: dense, new: Dense, args: [2]}"
A = "{let: a, call: dense, args: [{ref: x}]}"
M = "{let: m, model: {inputs: {ref: x}, outputs: {ref: a}}}"
COMPILE = "{call: m.compile, args: {loss: {object: losses.Huber}}}"
FIT = "{call: m.fit, args: {x: {ref: x}, y: {tensor: [2, 2]}}}"


def steps(*each):
    return f"steps: [{', '.join(each)}]"


def test_the_sketch_reads_as_written_and_is_written_back(registry):
    x, program = Ref("x"), read(SKETCH, registry)
    compiling = {"loss": "mse", "optimizer": Object("keras.optimizers.Lion")}
    assert program.steps == (
        Step("value", "x", {"value": Tensor((4, 3), static=(None, 3))}),
        Step("new", "dense", {"units": 3}, "keras.layers.Dense"),
        Step("call", "a", {"inputs": x}, receiver="dense"),
        Step("call", "b", {"x1": Ref("a"), "x2": x}, "keras.ops.add"),
        Step("model", "model", {"inputs": x, "outputs": Ref("b")}, MODEL),
        Step("call", "out", compiling, "", "model", "compile"),
        Step("call", "out_2", {"x": x, "y": Tensor((4, 3)), "batch_size": 3}, "", "model", "fit"),
    )
    assert [tensor.place for tensor in tensors(program).values()] == ["call.x", "call.y"]
    assert load(case_text(program)) == load(SKETCH)


def test_a_model_is_saved_loaded_and_read(workers, registry):
    script = render_models(read(RELOADED, registry), registry.catalog).script("y", traceable=False)
    outcome = workers.run(script, "numpy")
    assert outcome.error is None
    predicted, kernel = outcome.values["y"]
    assert predicted.shape == (2, 2)
    np.testing.assert_allclose(kernel.data.ravel(), np.sin(np.arange(12) ** 2 + 1) / 2, atol=1e-6)


def test_arguments_by_position_get_their_names(registry):
    grid = "{call: meshgrid, args: [{tensor: [2]}, {tensor: [3]}]}"
    program = read(steps(X, DENSE, A, grid), registry)
    assert [step.args for step in program.steps[1:]] == [
        {"units": 2},
        {"inputs": Ref("x")},
        {"x": [Tensor((2,)), Tensor((3,))]},
    ]


AGAIN = "{call: dense, args: [{tensor: [1, 3]}]}"
NORM = "{let: n, new: Normalization}"
WRITTEN_AS = {
    "one call": ([X, DENSE, A], "init call"),
    "two calls": ([X, DENSE, A, AGAIN], "init call then"),
    "adapted": (
        [X, NORM, "{call: n.adapt, args: [{tensor: [4, 3]}]}", "{call: n, args: [{ref: x}]}"],
        "prepare call",
    ),
    "a chain": ([X, DENSE, A, NORM, "{call: n, args: [{ref: a}]}"], "init call chain"),
    "trained": ([X, DENSE, A, M, COMPILE, FIT], "init call train"),
    "trained twice": ([X, DENSE, A, M, COMPILE, FIT, FIT], "steps"),
    "a shared tensor": ([X, "{call: ops.add, args: [{ref: x}, {ref: x}]}"], "steps"),
    "a shared layer": ([X, DENSE, A, "{call: dense, args: [{ref: a}]}"], "steps"),
    "an op after a layer": ([X, DENSE, A, "{call: ops.sin, args: [{ref: a}]}"], "steps"),
    "a layer after an op": ([X, "{let: s, call: ops.sin, args: [{ref: x}]}", DENSE, A], "steps"),
    "an attribute": ([X, DENSE, A, "{let: w, value: {ref: dense.weights}}"], "steps"),
}


@pytest.mark.parametrize("name", WRITTEN_AS)
def test_format_1_is_written_wherever_it_will_do(registry, name):
    listed, keys = WRITTEN_AS[name]
    data = to_data(read(steps(*listed), registry))
    assert [key for key in data if key not in ("format", "target")] == keys.split()
    assert data["format"] == (2 if keys == "steps" else 1)


@pytest.mark.parametrize(
    ("keys", "key"),
    [("[2, 3]", "values"), ("[2], dtype: complex64", "place"), ("[1, 224, 224, 3]", "place")],
)
def test_a_tensor_that_is_written_in_another_place_keeps_its_data(registry, keys, key):
    given = f"{{let: z, value: {{tensor: {keys}}}}}"
    program = read(steps(given, "{call: ops.abs, args: [{ref: z}]}"), registry)
    assert key in to_data(program)["call"]["x"]
    before, after = (tensors(x).values() for x in (program, read(case_text(program), registry)))
    np.testing.assert_array_equal(*map(array, (*before, *after)), strict=True)


def lookup(vocabulary):
    return f"{{object: StringLookup, init: {{vocabulary: {vocabulary}}}}}"


PATHS = "{let: p, call: ops.copy, args: [{tensor: [1], dtype: string, values: [words.txt]}]}"
# Each follows the four steps X, DENSE, A and M.
REFUSALS = [
    ("{call: dense.build}", "4.call: keras.layers.Dense has no such method"),
    ("{call: dense.__class__}", "4.call: keras.layers.Dense has no such method"),
    ("{call: m.fit.__call__}", "4.call: keras.Model has no such method"),
    ("{call: m.to_json}", "4.call: keras.Model has no such method"),
    ("{call: m.export, args: [out, 1]}", "4.args.filepath: file paths are refused"),
    ("{new: CSVLogger, args: [log.csv]}", "4.args.filename: file paths are refused"),
    ("{new: keras.callbacks.RemoteMonitor}", "4.new: unknown name"),
    ("{call: keras.utils.get_file}", "4.call: unknown name"),
    ("{call: m.predict, args: {x: 1, source: csv}}", "4.args.source: expected one of arrays"),
    ("{call: m.compile, args: {verbose: true}}", "4.args.verbose: keras.Model has no such"),
    ("{call: a.numpy}", "4.call: a is a result, not an object"),
    ("{call: x}", "4.call: x is a result, not an object"),
    ("{value: {ref: dense.__dict__}}", "4.value: keras.layers.Dense has no such attribute"),
    ("{value: {ref: m.optimizer}}", "4.value: keras.Model has no such attribute"),
    ("{value: {ref: x.0}}", "4.value: x is one tensor, and has no parts"),
    ("{value: {ref: dens}}", "4.value: no earlier step is named 'dens'; did you mean dense?"),
    ("{let: b, value: {ref: b}}", "4.value: no earlier step is named 'b'"),
    ("{call: dense, args: [{ref: c}]}, {let: c, value: {ref: a}}", "4.args.0: no earlier step"),
    ("{call: later}, {let: later, new: Flatten}", "4.call: unknown name 'later'"),
    ("{new: Dense, args: [{ref: a}]}", "4.args.units: objects are made first"),
    ("{let: a, new: Flatten}", "4.let: an earlier step is already named a"),
    ("{let: 'a = 1; b', new: Flatten}", "4.let: expected a name"),
    ("{new: Flatten, call: dense}", "4: a step is a mapping with exactly one of the keys"),
    ("{cal: dense}", "4.cal: unknown key; did you mean call?"),
    ("{value: 3}", "4.value: expected {tensor: SHAPE} or {ref: NAME}"),
    ("{call: Flatten}", "4.call: keras.layers.Flatten is a class"),
    ("{call: ops.abs, args: [1, 2]}", "4.args.1: keras.ops.abs has no such parameter"),
    ("{model: {inputs: {ref: a}, outputs: {ref: a}}}", "4.model.inputs: expected {ref: NAME}"),
    ("{model: {inputs: {ref: x}}}", "4.model.outputs: missing"),
    ("{call: m.compile, args: {loss: {object: SGD}}}", "4.args.loss: keras.optimizers.SGD is not"),
    ("{call: os.getcwd}", "4.call: unknown name 'os.getcwd'"),
    ("{new: pathlib.Path}", "4.new: unknown name 'pathlib.Path'"),
    ("{call: keras.utils.get_file}", "4.call: unknown name"),
    ("{new: Lambda, args: [{function: eval}]}", "4.args.function: unknown name 'eval'"),
    ("{new: Lambda, args: [{function: load_model}]}", "4.args.function: keras.saving.load_model c"),
    ("{call: m.compile, args: {loss: {dict: {class_name: f}}}}", "4.args.loss: serialized"),
    ("{call: m.save, args: [model.keras]}", "4.args.filepath: file paths are refused"),
    ("{call: m.load_weights, args: [{ref: a}]}", "4.args.filepath: file paths are refused"),
    ("{call: load_model, args: {filepath: a.keras}}", "4.args.filepath: file paths are refused"),
    ("{call: load_model, args: [{file: ../a.keras}]}", "4.args.0: expected a bare name"),
    ("{call: load_model, args: [{file: /a.keras}]}", "4.args.0: expected a bare name"),
    ("{call: load_model, args: {safe_mode: false}}", "4.args.safe_mode: keras.saving.load_model"),
    ("{new: StringLookup, args: [9, 1, null, oov, a.txt]}", "4.args.vocabulary: file paths are"),
    (f"{{call: dense, args: [{lookup('a.txt')}]}}", "4.args.inputs.vocabulary: file paths are"),
    (
        f"{PATHS}, {{call: dense, args: [{lookup('{ref: p.0}')}]}}",
        "5.args.inputs.vocabulary: file paths are refused",
    ),
]


@pytest.mark.parametrize(("step", "message"), REFUSALS, ids=[step for step, _ in REFUSALS])
def test_a_refusal_gives_the_key_and_the_cause(registry, step, message):
    with pytest.raises(InputError) as refusal:
        read(steps(X, DENSE, A, M, step), registry)
    assert str(refusal.value).startswith(f"steps.{message}")


def test_a_program_must_call_something(registry):
    with pytest.raises(InputError, match=r"^steps: none of them calls"):
        read(steps(X, DENSE), registry)
