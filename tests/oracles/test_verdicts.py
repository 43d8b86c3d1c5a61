"""What a finding says of each backend is true, and its script bears that out."""

from dataclasses import replace

import pytest

from kerasfuzz.corpus.failure import Error
from kerasfuzz.corpus.validation import validated
from kerasfuzz.corpus.values import Function, Tensor
from kerasfuzz.corpus.yaml_form import parse_case
from kerasfuzz.fuzz.engine.confirmation import _lean, _refuses_the_flaw, confirm, write_repro
from kerasfuzz.fuzz.engine.investigation import Investigated
from kerasfuzz.fuzz.engine.judge import Judge
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.references import comparable
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.describe import report_of
from tests.planting import Fault, error_of_repro, planted
from tests.programs import single
from tests.triage.samples import made_up_failure

TWO, THREE = ["torch", "tensorflow"], ["torch", "tensorflow", "numpy"]
MATRIX = Tensor((2, 3))


def trial_of(workers, target, backends, **arguments):
    return Trial(workers, single(workers.registry, target, **arguments), backends)


def differing(workers, backends):
    trial = trial_of(workers, "planted_faults.DiffersOnTorch", backends, faulty=True, x=MATRIX)
    [failure] = check(trial, ["values"])
    return failure


def confirmed(workers, failure):
    report = report_of(failure, failure.program, (), (), {})
    return confirm(Judge(workers), Investigated(failure, report))


def test_a_declared_shape_does_not_overrule_the_majority_where_numpy_could_decide(workers):
    text = b"{target: ops.vstack, call: {xs: [{tensor: [1]}]}, then: [{xs: [{tensor: [1]}]}]}"
    case = validated(parse_case(text), workers.registry.catalog)
    [failure] = check(Trial(workers, case, THREE), ["values"])
    assert failure.backends == ("tensorflow",)


def test_a_reference_judges_a_result_that_is_not_unique_and_its_repro_calls_it(workers):
    x = Tensor((2,), values=(0.5, 0.0))
    [failure] = check(trial_of(workers, "keras.ops.argpartition", TWO, x=x, kth=0), ["values"])
    assert (failure.backends, failure.is_undecided) == (("torch",), False)
    repro = write_repro(workers, failure)
    assert "expected = np.argpartition(x, 0)" in repro
    assert workers.run_file(repro, "torch")[0] == 1
    mended = repro.replace("y = keras.ops.argpartition(x, 0)", "y = keras.ops.argsort(x)")
    assert workers.run_file(mended, "torch")[0] == 0


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("argsort", {"axis": None}),
        ("argpartition", {"kth": 1, "x": Tensor((2, 3), "int32")}),
        ("top_k", {"k": 2, "sorted": False}),
        ("svd", {"compute_uv": False}),
        ("svd", {}),
        ("qr", {}),
    ],
)
def test_an_invariant_runs_and_holds_of_a_right_answer(workers, name, arguments):
    trial = trial_of(workers, f"keras.ops.{name}", ["torch"], **{"x": MATRIX} | arguments)
    script = comparable(trial).script
    assert script != trial.script
    assert not trial.runner.run(script, "torch").error
    assert check(trial, ["values"]) == []


def test_a_script_passes_where_the_result_is_nested_as_expected(workers):
    trial = trial_of(workers, "keras.ops.where", ["torch", "numpy"], condition=Tensor((3,)))
    [failure] = check(trial, ["values"])
    assert confirmed(workers, failure).report.backends == ["torch"]


def test_an_even_split_blames_nobody(planted_workers):
    failure = differing(planted_workers, TWO)
    assert (failure.is_undecided, failure.backends) == (True, ("torch", "tensorflow"))
    assert not any(backend in failure.expected for backend in TWO)
    done = confirmed(planted_workers, failure)
    assert (done.is_real, done.report.backends) == (True, TWO)
    assert not differing(planted_workers, THREE).is_undecided


def test_jax_and_numpy_against_the_other_two_is_an_even_split(workers):
    x, mask = Tensor((1, 1, 1)), Tensor((1, 1), "bool", fill="zeros")
    arguments = {"units": 1, "sequences": x, "mask": mask, "initial_state": [Tensor((1, 1))]}
    trial = trial_of(workers, "keras.layers.SimpleRNN", workers.backends, **arguments)
    [failure] = check(trial, ["values"])
    assert (failure.is_undecided, len(failure.backends)) == (True, 4)


def test_a_gradients_repro_measures_what_it_expects(planted_workers):
    trial = trial_of(
        planted_workers, "planted_faults.HalvesItsGradient", ["torch"], faulty=True, x=MATRIX
    )
    [failure] = check(trial, ["gradients"])
    repro = write_repro(planted_workers, failure).replace("faulty=True", "faulty=False")
    on_other_data = repro.replace("point = [x", "point = [x * 3")
    assert on_other_data != repro
    assert planted_workers.run_file(on_other_data, "torch")[0] == 0


def test_a_result_of_another_shape_is_no_failure_of_the_backward_pass(planted_workers):
    trial = trial_of(
        planted_workers, "planted_faults.LongerOnTensorflow", TWO, faulty=True, x=MATRIX
    )
    assert check(trial, ["gradients"]) == []
    assert ("gradients", "tensorflow") in trial.log.exercised


def test_the_line_that_sets_the_weights_is_no_finding(planted_workers):
    trial = trial_of(planted_workers, "planted_faults.KeepsItsWeights", ["torch"], x=MATRIX)
    assert trial.plain("torch").error.stage == "weights"
    assert check(trial, ["errors"]) == []


def test_a_blamed_backend_that_passes_the_script_is_cleared(planted_workers):
    failure = replace(differing(planted_workers, THREE), backends=("torch", "numpy"))
    report = confirmed(planted_workers, failure).report
    assert report.backends == ["torch"]
    assert "numpy" not in report.title


def test_nothing_is_filed_if_the_script_fails_where_it_is_called_right(planted_workers):
    failure = differing(planted_workers, THREE)
    assert confirmed(planted_workers, failure).is_real
    mistaken = replace(failure, repro=replace(failure.repro, assertion="assert False"))
    assert not confirmed(planted_workers, mistaken).is_real


def test_accepted_input_lists_no_error_that_valid_input_gets_too(planted_workers, monkeypatch):
    # Simulates the repro, which does not import the fault that is planted in Keras's own layer.
    monkeypatch.setattr(planted_workers, "run_file", lambda *_: (1, "AssertionError"))
    trial = trial_of(
        planted_workers, "keras.layers.ReLU", THREE, negative_slope=-1.0, inputs=MATRIX
    )
    [failure] = [each for each in check(trial, ["errors"]) if each.kind == "accepted-invalid"]
    assert isinstance(failure.results["numpy"], Error)
    report = confirmed(planted_workers, failure).report
    assert (list(report.results), report.witnesses) == (TWO, ["tensorflow"])
    assert "numpy" not in report.expected


@pytest.mark.parametrize("frozen", [{"lora_rank": 1}, {"trainable": False}], ids=["LoRA", "layer"])
def test_a_frozen_kernel_holds_in_a_worker_what_it_does_in_a_repro(workers, frozen):
    arguments = {"units": 2, "kernel_initializer": "ones", "inputs": MATRIX} | frozen
    trial = trial_of(workers, "keras.layers.Dense", ["torch"], **arguments)
    clean = workers.run(trial.script, "torch", clean=True)
    assert trial.result("torch")[0].data.tolist() == clean.values["y"][0].data.tolist()


def test_an_error_in_our_own_helper_is_no_finding(workers):
    values = Tensor((2, 1), keras_mask=Tensor((2,), "bool"))
    broken = Fault(
        "keras.src.layers.core.lambda_layer", "Lambda.call", "kwargs = {k", "kwargs = 1 / 0 or {k"
    )
    trial = trial_of(planted(workers, broken), "keras.metrics.Mean", ["torch"], values=values)
    assert trial.plain("torch").error.is_ours and not check(trial, ["errors"])


def test_a_script_has_no_lines_that_its_error_does_not_need(workers):
    broken = Fault(
        "keras.src.layers.core.dense", "Dense.call", "x = ops.matmul(", "x = inputs.missing("
    )
    faulty = planted(workers, broken)
    trial = trial_of(faulty, "keras.layers.Dense", ["torch"], units=2, inputs=MATRIX)
    [failure] = check(trial, ["errors"])
    lean = write_repro(workers, _lean(faulty, failure))
    assert "assign" in write_repro(workers, failure)
    assert "assign" not in lean and "KerasTensor" not in lean


@pytest.mark.parametrize(("condition", "is_refused"), [("self.units < 0", True), ("True", False)])
def test_an_error_that_valid_input_gets_too_is_no_refusal(workers, condition, is_refused):
    trial = trial_of(workers, "keras.layers.Dense", ["torch"], units=-1, inputs=MATRIX)
    failure = made_up_failure(trial.call, label=trial.label)
    new = f"assert not ({condition})\n        x = ops.matmul("
    faulty = planted(
        workers, Fault("keras.src.layers.core.dense", "Dense.call", "x = ops.matmul(", new)
    )
    assert _refuses_the_flaw(Judge(faulty), failure, "torch") == is_refused


@pytest.mark.parametrize("mode", ["one_hot", "multi_hot", "count"])
def test_what_a_docstring_rules_out_is_not_valid(workers, mode):
    inputs = Tensor((2, 1, 1), "int32", fill="ones")
    call = {"num_tokens": 3, "output_mode": mode, "inputs": inputs}
    assert trial_of(workers, "keras.layers.CategoryEncoding", TWO, **call).label.validity != "valid"


def test_a_repro_reads_its_result_if_that_is_what_raises(workers):
    old = "def convert_to_numpy(x):\n"
    fault = Fault("keras.src.backend.torch.ops.core", "convert_to_numpy", old, f"{old}    x.gone\n")
    faulty = planted(workers, fault)
    [failure] = check(trial_of(faulty, "keras.ops.sin", ["torch"], x=MATRIX), ["errors"])
    assert error_of_repro(faulty, failure) == "AttributeError"
    assert not error_of_repro(workers, failure)


def test_a_backend_with_wider_integers_is_not_wrong_for_not_overflowing(workers):
    x = Tensor((2,), "int64", values=(2**31 - 1, 4))
    trial = trial_of(workers, "keras.ops.cumsum", ["tensorflow", "jax", "numpy"], x=x, axis=-1)
    assert trial.result("tensorflow")[0].numbers[1] == 2**31 + 3
    assert check(trial, ["values"]) == []


def test_a_librarys_error_that_names_the_bad_value_is_no_leak(workers):
    trial = trial_of(workers, "keras.ops.eye", ["numpy"], N=2, dtype="float33")
    assert trial.label.validity == "invalid" and not trial.plain("numpy").error.deliberate
    assert check(trial, ["errors"]) == []


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("rms_normalization", {"x": MATRIX, "scale": Tensor(())}),
        (
            "vectorized_map",
            {"function": Function("keras.ops.stack"), "elements": [Tensor((2,)), MATRIX]},
        ),
    ],
)
def test_what_no_docstring_rules_out_is_not_called_invalid(workers, name, arguments):
    assert (
        trial_of(workers, f"keras.ops.{name}", ["numpy"], **arguments).label.validity == "unknown"
    )


def test_two_of_four_backends_are_no_majority(workers):
    images = Tensor((1, 2, 2, 1), values=(1.0, 1.0, 1.0, 2.0))
    trial = trial_of(workers, "keras.ops.image.sobel_edges", [*THREE, "jax"], images=images)
    [failure] = check(trial, ["values"])
    assert failure.is_undecided and len(failure.backends) == 4


@pytest.mark.parametrize(
    ("dtype", "numbers", "validity"),
    [
        ("int32", (32767, -240000), "unknown"),
        ("int32", (32767, -24000), "valid"),
        ("int8", (12, -11), "unknown"),
        ("int8", (12, -10), "valid"),
    ],
)
def test_a_least_common_multiple_is_judged_only_where_it_fits(workers, dtype, numbers, validity):
    x1, x2 = (Tensor((), dtype, (number,)) for number in numbers)
    trial = trial_of(workers, "keras.ops.lcm", THREE, x1=x1, x2=x2)
    assert trial.label.validity == validity and not check(trial, ["values"])
