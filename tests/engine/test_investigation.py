"""Real failures of Keras 3.16 are traced to the case and the API that cause them."""

import math

from kerasfuzz.corpus.backends import JAX
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine.confirmation import confirm
from kerasfuzz.fuzz.engine.investigation import _is_only_slow, investigate, investigate_cause
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.engine.reproducer import Reproducer
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.compiled import in_a_model
from kerasfuzz.fuzz.oracles.sides import Look
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.signatures import family
from tests.campaigns import only
from tests.planting import Fault, planted
from tests.programs import read, single


def on_torch(workers):
    return Judge(only(workers, "torch"))


def is_confirmed(workers, failure):
    return confirm(on_torch(workers), investigate(on_torch(workers), failure)).is_real


def failure_of(workers, case, oracle):
    [failure] = check(Trial(workers, case, ["torch"]), [oracle])
    return failure


def test_an_odd_argument_that_plays_no_part_does_not_make_the_finding_doubtful(workers, registry):
    init = {"fft_length": 2, "sequence_stride": 1, "num_mel_bins": 2, "top_db": 500.0}
    program = single(registry, "keras.layers.MelSpectrogram", **init, inputs=Tensor((4,)))
    failure = failure_of(workers, program, "static_shape")
    assert investigate(on_torch(workers), failure).report.validity == "unknown"
    report = investigate_cause(on_torch(workers), failure, math.inf).report
    assert (report.kind, report.validity) == ("static-shape", "valid")
    assert "top_db" not in report.case["init"]


def test_minimizing_keeps_the_argument_that_is_wrong(workers, registry):
    program = single(registry, "keras.layers.BatchNormalization", axis=3, inputs=Tensor((2, 3, 4)))
    done = investigate(on_torch(workers), failure_of(workers, program, "errors"))
    assert "axis" in done.failure.call.init


def test_minimizing_stops_at_its_budget_and_says_so(workers, registry):
    program = single(registry, "keras.layers.BatchNormalization", axis=3, inputs=Tensor((2, 3, 4)))
    done = investigate(on_torch(workers), failure_of(workers, program, "errors"), executions=1)
    assert not done.is_fixed_point
    assert "cut short" in done.report.notes[-1]


def test_a_loss_that_fails_by_itself_is_blamed_for_the_model(workers, registry):
    text = """
    target: Dense
    init: {units: 4}
    call: {inputs: {tensor: [2, 3, 5], static: [null, 3, 5]}}
    train:
      loss: {object: keras.losses.MeanSquaredError}
      y: {tensor: [2, 3, 4]}
      sample_weight: {tensor: [2]}
    """
    failure = failure_of(workers, read(text, registry), "training")
    assert failure.target == "keras.losses.MeanSquaredError"


def test_a_carried_mask_reaches_the_layer_inside_a_model(workers, registry):
    mask = Tensor((1, 2), "bool", values=(False, True))
    inputs = Tensor((1, 2, 1), values=(1.0, 5.0), keras_mask=mask)
    program = single(registry, "keras.layers.GlobalAveragePooling1D", inputs=inputs)
    trial = Trial(workers, program, ["jax"])
    assert Look(trial, JAX)(in_a_model(trial).side)[0].data.tolist() == [[5.0]]


def test_the_symbolic_shape_outweighs_a_vote(workers, registry):
    program = single(
        registry, "keras.layers.RMSNormalization", axis=1, x=Tensor((1, 2, 1), "float16")
    )
    [failure] = check(Trial(workers, program, ["torch", "tensorflow", "jax"]), ["values"])
    assert failure.backends == ("tensorflow", "jax")


def test_a_bad_later_call_is_not_blamed_for_an_error_in_the_first(workers, registry):
    text = """
    target: keras.metrics.Recall
    init: {thresholds: {tuple: [0.5]}}
    call: {y_true: {tensor: [2, 3], fill: ones}, y_pred: {tensor: [2, 3]}}
    then: [{y_true: {tensor: [2, 4], fill: ones}, y_pred: {tensor: [2, 3]}}]
    """
    failure = failure_of(workers, read(text, registry), "errors")
    assert failure.kind == "leak"
    report = investigate_cause(on_torch(workers), failure, math.inf).report
    assert (report.kind, report.validity) == ("backend-error", "valid")


def test_cells_that_fail_on_a_half_known_batch_size_are_one_family(workers, registry):
    def family_of(name, states):
        call = {"inputs": Tensor((2, 1), static=(None, 1)), "states": [Tensor((2, 1))] * states}
        program = single(registry, f"keras.layers.{name}", units=1, **call)
        return family(failure_of(workers, program, "errors"))

    assert family_of("LSTMCell", 2) == family_of("GRUCell", 1) is not None


def test_a_wrong_rank_beside_an_unknown_size_is_confirmed(workers, registry):
    program = single(registry, "keras.ops.squeeze", x=Tensor((1,), static=(None,)))
    assert is_confirmed(workers, failure_of(workers, program, "static_shape"))


def test_what_only_the_compiler_refuses_is_not_an_eager_error(workers, registry):
    x = Tensor((1, 1, 1, 1), "float16")
    program = single(registry, "keras.ops.dot_product_attention", query=x, key=x, value=x)
    failures = check(Trial(workers, program, ["jax"]), ["errors", "jit"])
    assert [each.kind for each in failures] == ["compiled"]


def test_a_variant_that_gains_another_bugs_trigger_is_not_the_same_failure(planted_workers):
    def program(shape, dtype="float32"):
        name, x = "planted_faults.HasTwoFaults", Tensor(shape, dtype)
        return single(planted_workers.registry, name, autocast=False, x=x)

    trial = Trial(planted_workers, program((2, 2, 2)), ["torch", "tensorflow"])
    [failure] = check(trial, ["errors"])
    reproducer = Reproducer(Judge(planted_workers), failure)
    assert check(trial.variant(program((1, 1), "float16")), ["errors"])
    assert reproducer.find(program((1, 1, 1)))
    assert not reproducer.find(program((1, 1), "float16"))


def test_a_fault_in_training_is_not_left_on_an_innocent_last_layer(workers, registry):
    text = """
    target: layers.Identity
    init: {dtype: bfloat16, activity_regularizer: l1}
    call: {inputs: {tensor: [1, 1], static: [null, 1]}}
    train: {loss: {object: keras.losses.MeanSquaredError}, y: {tensor: [1, 1]}}
    """
    longer = read(text + "chain: [{object: Flatten}]", registry)
    [failure] = check(Trial(workers, longer, ["tensorflow"]), ["training"])
    assert failure.target == "keras.layers.Flatten"
    found = Reproducer(Judge(workers), failure).find(read(text, registry))
    assert found.target == "keras.layers.Identity"


def test_a_carried_mask_that_is_dropped_is_gone_in_the_repro_too(workers, registry):
    y_pred = Tensor((1, 2, 1), keras_mask=Tensor((1, 2), "bool", fill="ones"))
    call = {"y_true": Tensor((1, 2)), "y_pred": y_pred}
    program = single(registry, "keras.losses.Huber", reduction="sum", **call)
    assert is_confirmed(workers, failure_of(workers, program, "all_true_mask_dropped"))


def test_minimizing_hides_no_second_flaw_behind_the_first(registry):
    def objections(dtype):
        given = {"targets": Tensor((1, 1, 1), dtype), "predictions": Tensor((1, 2)), "k": 1}
        target = registry["keras.ops.in_top_k"]
        return target.label(Call.of(target.api, given)).objections

    assert objections("float32") > objections("int32")


def test_an_index_out_of_range_counts_in_a_tensor_of_the_wrong_rank(registry):
    def label(index):
        indices = Tensor((1,), "int32", values=(index,))
        given = {"indices": indices, "values": Tensor(()), "shape": (1,)}
        target = registry["keras.ops.scatter"]
        return target.label(Call.of(target.api, given))

    assert label(1).objections > label(0).objections
    assert label(1).aspect == label(0).aspect == "rank"


def test_a_model_that_needs_only_its_inputs_is_not_put_down_to_its_layer(workers, registry):
    case = """
    format: 2
    steps:
    - {let: x, value: {tensor: [2, 3, 2]}}
    - {let: m, value: {tensor: [2]}}
    - {let: swap, new: keras.layers.Permute, args: {dims: [2, 1]}}
    - {let: y, call: swap, args: {inputs: {ref: x}}}
    - {let: model, model: {inputs: {dict: {a: {ref: x}, b: {ref: m}}}, outputs: {ref: y},
        optional: {ref: m}}}
    - {call: model, args: {inputs: {dict: {a: {ref: x}, b: null}}}}
    """
    fault = Fault(
        "keras.src.layers.input_spec", "assert_input_compatibility", "None and spec.optional:", "0:"
    )
    faulty = planted(only(workers, "torch"), fault)
    failure = failure_of(faulty, read(case, registry), "model_errors")
    report = investigate(Judge(faulty), failure, explains=False).report
    assert (report.target, report.validity) == ("keras.Model", "valid")
    assert "Permute" not in report.title


def test_a_kernel_that_never_ends_on_jax_is_not_taken_for_a_slow_one(workers, monkeypatch):
    x1, x2 = Tensor((1,), "int32", (-(2**31),)), Tensor((1,), "int32", (3,))
    program = single(workers.registry, "keras.ops.gcd", x1=x1, x2=x2)
    monkeypatch.setattr(workers, "timeout", 1.5)
    [failure] = check(Trial(workers, program, ["jax"]), ["errors"])
    assert failure.kind == "hang"
    assert not _is_only_slow(Judge(workers), failure)
