"""For each thing that is done with a model: a generated program exposes a fault planted in it."""

import random
from dataclasses import dataclass
from itertools import islice

import pytest

from kerasfuzz.corpus.models import JitScript, model_script
from kerasfuzz.corpus.training import able
from kerasfuzz.corpus.validation import usable
from kerasfuzz.corpus.yaml_form import case_text, parse_case
from kerasfuzz.fuzz.engine import tuning
from kerasfuzz.fuzz.mutation.mutator import Mutator
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.table import ORACLES_OF_MODELS
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.model_labels import DECLARED_STEPS, UNDECLARED_STEPS
from kerasfuzz.minimizer.minimize import minimize_by
from kerasfuzz.minimizer.models import MODEL_PASSES
from kerasfuzz.minimizer.steps import STEP_PASSES
from tests.planting import Fault, exposing, planted
from tests.programs import assert_sound, read

# Of the programs drawn, only so many are run.
DRAWS, RUNS = 400, 6


@dataclass
class Row:
    target: str
    # The words that a program must have to be worth running, or with "-" must not have.
    words: str
    oracle: str
    blamed: str
    fault: Fault
    backends: tuple = ("torch",)


def in_keras(place, old, new, *backends):
    module, _, function = place.partition(":")
    return Fault(f"keras.src.{module}", function, old, new, backends or None)


# The first row of each oracle has a fault that no other oracle sees.
ROWS = {
    "a clone reorders its outputs": Row(
        "keras.models.clone_model",
        "outputs:[ -style -blocks",
        "rewritings",
        "keras.models.clone_model",
        in_keras(
            "models.cloning:_clone_functional_model",
            "input_tensors, output_tensors, name=model.name\n        )\n    else:",
            "input_tensors, output_tensors[::-1], name=model.name\n        )\n    else:",
        ),
    ),
    "a graph reorders its outputs": Row(
        "keras.Model.call",
        "outputs:[",
        "rewritings",
        "keras.Model",
        in_keras(
            "ops.function:Function._run_through_graph",
            "enumerate(self.outputs)",
            "enumerate(self.outputs[::-1])",
        ),
    ),
    "a PyDataset loses its weights": Row(
        "keras.Model.evaluate",
        "PyDataset sample_weight",
        "rewritings",
        "keras.Model.evaluate",
        in_keras(
            "trainers.data_adapters.py_dataset_adapter:PyDatasetAdapter._standardize_batch",
            "if self.class_weight is not None:",
            "batch = batch[:2]\n        if self.class_weight is not None:",
        ),
    ),
    "the loss ignores its weights": Row(
        "keras.Model.test_on_batch",
        "sample_weight",
        "logged_loss",
        "keras.Model.test_on_batch",
        in_keras(
            "backend.torch.trainer:Trainer.test_step",
            "y_pred=y_pred, sample_weight=sample_weight, training=False",
            "y_pred=y_pred, sample_weight=None, training=False",
        ),
    ),
    "a step writes into its inputs": Row(
        "keras.Model.predict_on_batch",
        "-fit -evaluate -train_on -test_on -{dict -int32 -Adam",
        "data_unchanged",
        "keras.Model.",
        in_keras(
            "backend.torch.trainer:Trainer.predict_step",
            "y_pred = model(x)\n        return y_pred",
            "y_pred = model(x)\n        return (y_pred * 1, tree.flatten(x)[0].add_(1))[0]",
        ),
    ),
    "one backend counts its weights wrongly": Row(
        "keras.Model.count_params",
        "Dense",
        "model_values",
        "keras.Model.count_params",
        in_keras(
            "layers.layer:Layer.count_params", "(self.weights)", "(self.weights[1:])", "torch"
        ),
        ("torch", "numpy"),
    ),
    "one backend's metrics miss their weights": Row(
        "keras.Model.test_on_batch",
        "weighted_metrics sample_weight -fit -train_on_batch -Adam",
        "model_values",
        "keras.Model.",
        in_keras(
            "trainers.compile_utils:CompileMetrics.update_state",
            "m.update_state(y_t, y_p, s_w)",
            "m.update_state(y_t, y_p)",
            "torch",
        ),
        ("torch", "numpy"),
    ),
    "the best weights are not restored": Row(
        "keras.callbacks.EarlyStopping",
        "restore_best_weights:true mode:max -monitor:loss -min_delta -baseline -start_from_epoch",
        "callback_promises",
        "keras.callbacks.EarlyStopping",
        in_keras(
            "callbacks.early_stopping:EarlyStopping.on_train_end",
            "self.model.set_weights(self.best_weights)",
            "pass",
        ),
    ),
    "no samples get past the check": Row(
        "keras.Model.evaluate",
        "tensor:[0, generator",
        "no_samples",
        "keras.Model.",
        in_keras(
            "trainers.data_adapters.generator_data_adapter:GeneratorDataAdapter.__init__",
            "if not first_batches:",
            "if False:",
        ),
    ),
    "ragged data loses its values": Row(
        "keras.Model.predict",
        "tf.ragged -subclassed",
        "rewritings",
        "keras.Model.",
        in_keras(
            "trainers.data_adapters.array_slicing:TensorflowRaggedSliceable.convert_to_torch_compatible",
            "def convert_to_torch_compatible(cls, x):\n        return x.to_tensor()",
            "def convert_to_torch_compatible(cls, x):\n        return x.to_tensor() * 0",
        ),
    ),
    "a clone function is given a model": Row(
        "keras.models.clone_model",
        "recursive:true,written as:functional -style -name:",
        "model_errors",
        "keras.models.clone_model",
        in_keras("models.cloning:_wrap_clone_function", "if recursive:", "if False:"),
    ),
    "an optimizer's state is not loaded": Row(
        "keras.saving.load_model",
        "momentum:0.9 model.keras",
        "rewritings",
        "keras.saving.load_model",
        in_keras(
            "optimizers.base_optimizer:BaseOptimizer.load_own_variables",
            "variable.assign(store[str(i)])",
            "pass",
        ),
    ),
    "one backend names what it saves in its own way": Row(
        "keras.saving.load_model",
        "units model.keras -compile",
        "file_of_another_backend",
        "keras.saving.load_model",
        in_keras("utils.naming:to_snake_case", ".lower()", ".upper()", "numpy"),
        ("torch", "numpy"),
    ),
    "quantizing halves the weights": Row(
        "keras.Model.quantize",
        "int8",
        "rewritings",
        "keras.",
        in_keras(
            "quantizers.quantizers:abs_max_quantize",
            "outputs = np.multiply(inputs, scale)",
            "outputs = np.multiply(inputs, scale / 2)",
        ),
    ),
    "a stateless call pairs weights wrongly": Row(
        "keras.Model.stateless_call",
        "Dense",
        "rewritings",
        "keras.Model.stateless_call",
        in_keras(
            "layers.layer:Layer.stateless_call",
            "zip(self.trainable_variables, trainable_variables)",
            "zip(self.trainable_variables, [2 * v for v in trainable_variables])",
        ),
    ),
    "an export is fixed to one batch size": Row(
        "keras.Model.export",
        "exported",
        "model_errors",
        "keras.Model.export",
        in_keras(
            "export.export_utils:make_input_spec",
            "KerasTensor):\n        shape = (None,)",
            "KerasTensor):\n        shape = (1,)",
        ),
        ("tensorflow",),
    ),
    "distributed data is doubled": Row(
        "keras.distribution.DataParallel",
        "",
        "rewritings",
        "keras.distribution.DataParallel",
        in_keras(
            "backend.jax.distribution_lib:distribute_data_input",
            "process_local_data(layout, per_process_batch)",
            "process_local_data(layout, 2 * per_process_batch)",
        ),
        ("jax",),
    ),
}


def drawn(workers, target, count):
    """Yield what a campaign would draw for `target`, less what needs torch's slow compiler."""
    registry = workers.registry
    editor = Editor(registry, random.Random(0), lambda x: Trial(workers, x, ["torch"]).results)
    mutator = Mutator(registry[target], editor, tuning.MIX)
    for program in filter(None, (mutator.next_program() for _ in range(count))):
        if not isinstance(model_script(program, registry.catalog), JitScript):
            yield program


def has_words(program, words):
    text = "".join(case_text(program).split())
    return all((word.lstrip("-") in text) != word.startswith("-") for word in words.split())


@pytest.mark.parametrize("row", ROWS.values(), ids=ROWS)
def test_a_generated_program_exposes_the_fault_and_passes_without_it(workers, row):
    apt = (each for each in drawn(workers, row.target, DRAWS) if has_words(each, row.words))
    is_alone = row is next(first for first in ROWS.values() if first.oracle == row.oracle)
    found = exposing(workers, row.fault, islice(apt, RUNS), row.backends, row.oracle, is_alone)
    assert next(found).target.startswith(row.blamed)


def test_every_target_that_needs_a_model_gets_sound_programs_that_name_it(workers, registry):
    names = [name for name in registry.select() if registry[name].api.needs_a_model]
    assert len(names) > 30
    for name in names:
        program = next(each for each in drawn(workers, name, 30) if name in each.names)
        assert_sound(program, registry)


@pytest.mark.parametrize("method", ["count_params", "reset_metrics"])
def test_a_method_with_no_template_is_drawn_runs_and_is_valid(workers, method):
    program = next(drawn(workers, f"keras.Model.{method}", DRAWS))
    script, trial = (
        model_script(program, workers.registry.catalog),
        Trial(workers, program, ["torch"]),
    )
    assert f"model.{method}()" in script.text
    assert workers.run(script, "torch").error is None
    assert (trial.declared_label, trial.label.validity) == (DECLARED_STEPS, "valid")


def test_an_error_in_a_method_with_no_template_is_minimized_and_blamed_on_it(workers):
    name = "keras.Model.count_params"
    fault = in_keras("layers.layer:Layer.count_params", "utils.count_params(", "utils.counted(")

    def failures(variant):
        programs = usable([variant], workers.registry.catalog)
        trials = (Trial(planted(workers, fault), each, ["torch"]) for each in programs)
        return [failure for trial in trials for failure in check(trial, ["model_errors"])]

    program, passes = next(drawn(workers, name, DRAWS)), [*MODEL_PASSES, *STEP_PASSES]
    least = minimize_by(program, failures, passes, lambda: True).program
    assert [step.method for step in least.model_steps] == ["", "count_params"]
    assert [failure.target for failure in failures(least)] == [name]


def test_a_method_that_needs_compile_is_not_surely_valid_without_it(workers):
    program = next(drawn(workers, "keras.Model.reset_metrics", DRAWS))
    others = (step.name for step in program.model_steps[1:] if step.method != "reset_metrics")
    assert Trial(workers, program.without(others), ["torch"]).declared_label == UNDECLARED_STEPS


def test_a_mesh_is_made_only_of_the_cpu(registry):
    case = """
    format: 2
    steps:
    - {new: keras.distribution.DataParallel}
    - {let: dense, new: keras.layers.Dense, args: {units: 1}}
    - {let: y, call: dense, args: {inputs: {tensor: [4, 4]}}}
    """
    backends = ["torch", "jax", "jax:cpu", "jax:gpu"]
    assert able(read(case, registry), backends) == ["jax", "jax:cpu"]


TWO_HEADS = """
format: 2
steps:
- {let: x, value: {tensor: [4, 2], static: [null, 2]}}
- {let: y, value: {tensor: [4, 1]}}
- {let: one, new: Dense, args: {units: 1}}
- {let: two, new: Dense, args: {units: 1}}
- {let: a, call: one, args: {inputs: {ref: x}}}
- {let: b, call: two, args: {inputs: {ref: x}}}
"""
FIT_TWICE = """\
- {let: backup, new: BackupAndRestore, args: {backup_dir: {file: b}, delete_checkpoint: false}}
- {let: model, model: {inputs: {ref: x}, outputs: {ref: a}}}
- {call: model.compile, args: {loss: {object: keras.losses.Huber}}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: y}, callbacks: [{ref: backup}]}}
- {call: model.fit, args: {x: {ref: x}, y: {ref: y}, callbacks: [{ref: backup}]}}
"""
LOGGED_BY_NAME = """\
- {let: model, model: {inputs: {ref: x}, outputs: [{ref: a}, {ref: b}], written: functions}}
- {call: model.compile, args: {loss: {object: keras.losses.Huber}}}
- {call: model.evaluate, args: {x: {ref: x}, y: [{ref: y}, {ref: y}], return_dict: true}}
"""
NESTED_OUTPUTS = """\
- {let: model, model: {inputs: {ref: x}, outputs: {dict: {o: {dict: {a: {ref: a}, b: {ref: b}}}}}}}
- {call: model.compile, args: {loss: {object: keras.losses.Huber}}}
- {call: model.evaluate, args: {x: {ref: x}, y: {dict: {o: {dict: {a: {ref: y}, b: {ref: y}}}}},
    verbose: 2}}
"""


@pytest.mark.parametrize("use", [FIT_TWICE, LOGGED_BY_NAME, NESTED_OUTPUTS])
def test_what_is_sound_is_valid_and_passes(workers, registry, use):
    trial = Trial(workers, read(TWO_HEADS + use, registry).pruned(), ["torch"])
    assert (trial.label.validity, check(trial, ORACLES_OF_MODELS)) == ("valid", [])


def test_only_the_way_that_has_failed_is_tried_while_minimizing(workers, registry):
    def runs(way):
        trial = Trial(workers, read(TWO_HEADS + NESTED_OUTPUTS, registry), ["torch"])
        trial.only_way = way
        check(trial, ["rewritings"])
        return len(trial.runner.outcomes)

    assert runs("no such way") < runs("in batches") < runs("")


@pytest.mark.parametrize(
    "arguments",
    [
        "validation_data: {tuple: [{tensor: [2, 3]}, {tensor: [2, 1]}]}",
        "source: DataLoader, class_weight: [1.0, 2.0]",
    ],
)
def test_what_keras_does_not_promise_is_not_surely_valid(workers, registry, arguments):
    use = FIT_TWICE.replace("callbacks: [{ref: backup}]", arguments)
    trial = Trial(workers, read(TWO_HEADS + use, registry).pruned(), ["torch"])
    assert (trial.declared_label, trial.label.validity) == (UNDECLARED_STEPS, "unknown")


@pytest.mark.parametrize("copying", ["keras.models.clone_model", "keras.Model.from_config"])
@pytest.mark.parametrize("is_filled", [True, False])
def test_a_copy_is_random_only_until_it_gets_the_weights(workers, copying, is_filled):
    steps = [
        "{let: x, value: {tensor: [2, 3]}}",
        "{let: dense, new: keras.layers.Dense, args: {units: 3}}",
        "{let: h, call: dense, args: {inputs: {ref: x}}}",
        "{let: model, model: {inputs: {ref: x}, outputs: {ref: h}}}",
        "{let: weights, call: model.get_weights}",
        f"{{let: again, call: {copying}, args: {{model: {{ref: model}}}}}}",
        *["{call: again.set_weights, args: {weights: {ref: weights}}}"] * is_filled,
        "{call: again, args: {inputs: {ref: x}}}",
    ]
    trial = Trial(workers, parse_case(f"steps: [{', '.join(steps)}]".encode()), ["torch"])
    assert trial.whole("torch").drew_random_numbers != is_filled
