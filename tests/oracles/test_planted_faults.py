"""Each oracle catches a planted fault, and passes its sound counterpart."""

import os
import subprocess
import sys
from dataclasses import dataclass, field

import pytest

from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine.confirmation import write_repro
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.table import ORACLES
from kerasfuzz.fuzz.oracles.trial import Trial
from tests import planting
from tests.oracles import (
    test_formulas,
    test_inputs_and_edges,
    test_models,
    test_optimizers,
    test_sampling,
)
from tests.programs import read, single

MATRIX, SEQUENCES = Tensor((2, 3)), Tensor((2, 3, 4))
MASK = Tensor((2, 3), "bool", values=(True, True, False, True, False, False))


@dataclass
class Fault:
    oracle: str
    kind: str
    name: str
    call: dict = field(default_factory=lambda: {"x": MATRIX})
    init: dict = field(default_factory=dict)
    # The first is the one at fault.
    backends: tuple = ("torch",)
    also_seen_by: tuple = ()

    def program(self, registry, faulty):
        arguments = self.init | self.call | {"faulty": faulty}
        return single(registry, f"planted_faults.{self.name}", **arguments)


class FaultInKeras(Fault):
    def program(self, registry, faulty):
        init = {"name": "faulty"} if faulty else {}
        return single(registry, f"keras.layers.{self.name}", **init, **self.call)


class FaultInTraining(Fault):
    def program(self, registry, faulty):
        text = f"""
        target: planted_faults.{self.name}
        init: {{faulty: {str(faulty).lower()}}}
        call: {{x: {{tensor: [2, 3], static: [null, 3]}}}}
        train:
          loss: {{object: keras.losses.MeanSquaredError}}
          optimizer: {{object: keras.optimizers.SGD}}
          y: {{tensor: [2, 3]}}
        """
        return read(text, registry)


WRONG = "wrong-value"
FAULTS = [
    Fault("errors", "backend-error", "RaisesOnTorch", backends=("torch", "tensorflow")),
    Fault("values", WRONG, "DiffersOnTorch", backends=("torch", "tensorflow", "numpy")),
    Fault("inputs_unchanged", WRONG, "WorksInPlace"),
    Fault("finite", WRONG, "OverflowingSoftmax", {"x": Tensor((1, 2), values=(100.0, 101.0))}),
    Fault("static_shape", "static-shape", "MisstatesItsShape"),
    Fault("static_dtype", "static-dtype", "MisstatesItsDtype"),
    Fault("mask_is_passed_on", WRONG, "DropsTheMask", {"x": Tensor((2, 3, 4), keras_mask=MASK)}),
    Fault(
        "half_precision",
        WRONG,
        "LosesHalfPrecision",
        {"x": Tensor((2, 3), "float16")},
        {"dtype": "float16"},
    ),
    Fault("axis_from_the_other_end", WRONG, "ClampsNegativeAxes", {"x": SEQUENCES}, {"axis": 2}),
    Fault("axis_moved_last", WRONG, "IgnoresItsAxis", {"x": SEQUENCES}, {"axis": 1}),
    Fault(
        "channels_moved_last",
        WRONG,
        "IgnoresItsDataFormat",
        {"x": Tensor((1, 2, 3, 4))},
        {"data_format": "channels_first"},
    ),
    Fault(
        "all_true_mask_dropped",
        WRONG,
        "MiscountsTheMask",
        {"x": SEQUENCES, "mask": Tensor((2, 3), "bool", fill="ones")},
    ),
    FaultInKeras(
        "broadcast_mask_expanded",
        WRONG,
        "Softmax",
        {"inputs": MATRIX, "mask": Tensor((2, 1), "bool", values=(True, False))},
    ),
    Fault("masked_values_changed", WRONG, "SumsMaskedSteps", {"x": SEQUENCES, "mask": MASK}),
    Fault("reset_state", WRONG, "LingeringTotal", {"y_true": MATRIX, "y_pred": MATRIX}),
    Fault("gradients", "wrong-gradient", "HalvesItsGradient"),
    Fault(
        "config", "roundtrip", "ForgetsItsScale", init={"scale": 2.0}, also_seen_by=("saved_model",)
    ),
    Fault(
        "config",
        "roundtrip",
        "ForgetsItsScale",
        {"x": Tensor((2, 3), fill="zeros")},
        {"scale": 2.0},
    ),
    Fault("saved_model", "roundtrip", "LoadsNoWeights"),
    Fault("functional_model", "compiled", "ChangedBySymbolicCalls"),
    Fault("graph", "compiled", "DiffersInAGraph", backends=("tensorflow",)),
    Fault("jit", "compiled", "DiffersUnderXla", backends=("tensorflow",)),
    Fault("batch_size", "batch", "MixesSamples"),
    Fault("batch_size", "batch", "ForgetfulTotal", {"y_true": MATRIX, "y_pred": MATRIX}),
    Fault("inference_keeps_weights", WRONG, "CountsItsCalls"),
    Fault("inference_repeats", WRONG, "DrawsAtInference"),
    Fault("draws_anew", WRONG, "DrawsWithOneSeed"),
    Fault("draws_anew_under_jit", "compiled", "DrawsInNumpy", backends=("tensorflow",)),
    Fault("padding_appended", WRONG, "DividesByEveryStep", {"x": SEQUENCES}),
    Fault("mixed_precision", WRONG, "AddsSingles"),
    Fault("shape_for_its_role", WRONG, "PenaltyOfEachRow"),
    Fault("loss_of_each_sample", WRONG, "LossOfTheBatch", {"y_true": MATRIX, "y_pred": MATRIX}),
    Fault("own_train_step", "wrong-gradient", "KeepsItsGradients"),
    FaultInTraining("training", "wrong-gradient", "ConstraintDropsAnAxis"),
]
each_fault = pytest.mark.parametrize("fault", FAULTS, ids=lambda f: f"{f.oracle}-{f.name}")


def trial_of(workers, fault, faulty):
    return Trial(workers, fault.program(workers.registry, faulty), fault.backends)


def verdict(workers, fault, faulty):
    return check(trial_of(workers, fault, faulty))


def repro_of(workers, name):
    fault = next(each for each in FAULTS if each.name == name)
    [failure] = verdict(workers, fault, faulty=True)
    return write_repro(workers, failure)


def test_every_oracle_has_a_fault_that_it_alone_catches():
    """Each of these tables is run by a test of its own file."""
    apart = {
        *(miss.oracle for miss in test_inputs_and_edges.MISSES.values() if miss.is_alone),
        *(row.oracle for row in test_models.ROWS.values()),
        *(oracle for _, oracle, _ in test_sampling.FAULTS.values()),
        *(oracle for oracle, *_ in test_formulas.FAULTS.values()),
        *test_optimizers.FAULTS,
        "late_refusal",
    }
    assert {fault.oracle for fault in FAULTS if not fault.also_seen_by} | apart == set(ORACLES)


@each_fault
def test_the_fault_is_caught_by_its_oracle_alone(planted_workers, fault):
    failures = verdict(planted_workers, fault, faulty=True)
    assert [(each.oracle, each.kind, each.backends) for each in failures] == [
        (fault.oracle, fault.kind, fault.backends[:1])
    ]
    others = [name for name in ORACLES if name not in (fault.oracle, *fault.also_seen_by)]
    assert [each.oracle for each in check(trial_of(planted_workers, fault, True), others)] == []


def test_a_check_that_only_the_real_call_makes_is_caught_by_its_oracle_alone(workers, registry):
    program = single(registry, "keras.layers.Dense", units=1, inputs=Tensor((2,)))
    unchecked = planting.Fault(
        "keras.src.layers.layer",
        "Layer._assert_input_compatibility",
        "if self.input_spec:",
        "if self.input_spec and not isinstance(arg_0, KerasTensor):",
    )
    [failure] = check(Trial(planting.planted(workers, unchecked), program, ["torch"]))
    assert (failure.oracle, failure.kind) == ("late_refusal", "accepted-invalid")
    assert check(Trial(workers, program, ["torch"])) == []


@each_fault
def test_the_sound_one_passes_every_oracle(planted_workers, fault):
    trial = trial_of(planted_workers, fault, faulty=False)
    assert check(trial) == []
    assert fault.oracle in trial.log.seconds


@pytest.mark.parametrize("name", ["DiffersOnTorch", "HalvesItsGradient", "MixesSamples"])
def test_the_repro_exits_1_on_its_own_assertion_until_the_fault_is_gone(planted_workers, name):
    repro = repro_of(planted_workers, name)
    status, log_tail = planted_workers.run_file(repro, "torch")
    assert status == 1
    assert "Not equal to tolerance" in log_tail
    assert planted_workers.run_file(repro.replace("faulty=True", "faulty=False"), "torch")[0] == 0


def test_the_repro_exits_3_without_its_backend(planted_workers, tmp_path):
    # Simulates the missing package: beside the script, this shadows the installed torch.
    (tmp_path / "torch.py").write_text("raise ModuleNotFoundError(\"No module named 'torch'\")")
    (tmp_path / "repro.py").write_text(repro_of(planted_workers, "RaisesOnTorch"))
    environment = os.environ | {"KERAS_HOME": str(tmp_path)}
    assert subprocess.run([sys.executable, tmp_path / "repro.py"], env=environment).returncode == 3
