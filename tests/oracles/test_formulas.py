"""Documented formulas and ranges find what is wrong on every backend, and so need only one."""

import ast
import random
from dataclasses import replace
from itertools import islice

import pytest

from kerasfuzz.corpus.script import Statement
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.mutation.mutator import Mix, Mutator
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.formulas.applying import FORMULAS, documented
from kerasfuzz.fuzz.oracles.formulas.folding import Folding
from kerasfuzz.fuzz.oracles.formulas.ranges import BOUNDS
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.planting import Fault, planted
from tests.programs import single

ORACLES = ["values", "documented_range"]
PROGRAMS = 60
FAULTS = {
    "losses.Huber": ("losses.losses", "huber", "half * ops.square(delta)", "half * delta"),
    "losses.Hinge": ("losses.loss", "reduce_weighted_values", "values * sample_weight", "values"),
    # Only a second update shows it.
    "metrics.Mean": (
        "metrics.reduction_metrics",
        "Mean.update_state",
        "count.assign_add",
        "count.assign",
    ),
    "metrics.FBetaScore": (
        "metrics.f_score_metrics",
        "FBetaScore.result",
        "1 + (self.beta**2)",
        "1 + self.beta",
    ),
    "layers.GroupNormalization": (
        "layers.normalization.group_normalization",
        "GroupNormalization._apply_normalization",
        "variance + self.epsilon",
        "variance + self.epsilon**0.5",
    ),
    "layers.GRU": (
        "layers.rnn.gru",
        "GRUCell.call",
        "z * h_tm1 + (1 - z) * hh",
        "z * hh + (1 - z) * h_tm1",
    ),
    "activations.leaky_relu": (
        "activations.activations",
        "leaky_relu",
        "ops.leaky_relu(x, negative_slope=negative_slope)",
        "ops.leaky_relu(x)",
    ),
    # It has a range, and no formula.
    "losses.circle": (
        "losses.losses",
        "circle",
        "ops.softplus(p_loss + n_loss)",
        "-ops.softplus(p_loss + n_loss)",
    ),
}


def generated(workers, name):
    editor = Editor(workers.registry, random.Random(name), lambda program: {})
    mix = Mix(invalid=0, composed=0, trained=0, in_fit=0, called_again=0.3, fresh=1)
    mutator = Mutator(workers.registry[name], editor, mix)
    programs = islice(iter(mutator.next_program, False), PROGRAMS)
    trials = (Trial(workers, program, ["torch"]) for program in programs if program)
    return (trial for trial in trials if trial.label.validity == "valid" and trial.sound)


def error_of_repro(workers, failure):
    script, assertion = failure.repro.script, Statement("assertion", failure.repro.assertion)
    error = workers.run(replace(script, statements=(*script.statements, assertion)), "torch").error
    return error and error.type


@pytest.mark.parametrize("name", FAULTS)
def test_a_generated_program_exposes_a_planted_fault(workers, name):
    module, *edit = FAULTS[name]
    faulty = planted(workers, Fault(f"keras.src.{module}", *edit))
    sound = (each for each in generated(workers, f"keras.{name}") if not check(each, ORACLES))
    failure = next(
        x for each in sound for x in check(Trial(faulty, each.program, ["torch"]), ORACLES)
    )
    assert (failure.kind, failure.witnesses) == ("wrong-value", ())
    assert error_of_repro(faulty, failure) == "AssertionError"
    assert error_of_repro(workers, failure) is None


def test_every_formula_applies_to_a_generated_program_and_folds(workers, registry):
    """A formula with a misspelt name would be silent on every call."""
    names = {formula: name for name, formula in FORMULAS.items() if name in registry.catalog}
    for name in names.values():
        if name.startswith("keras.activations."):
            continue  # Its twin in `keras.ops` has the same lines.
        reference = next(filter(None, map(documented, generated(workers, name))), None)
        assert reference, name
        nodes = list(ast.walk(ast.parse(reference.statements[0].code)))
        assert not any(isinstance(x, ast.If | ast.IfExp | ast.Assert) for x in nodes), name


def test_every_name_with_a_range_is_in_keras(workers, registry):
    if workers.handshake("torch").versions["keras"] != "3.16.0":
        pytest.skip("older releases lack some")
    assert set(BOUNDS) <= {name.rpartition(".")[2] for name in registry.catalog.names}


def test_folding_keeps_only_the_lines_that_the_result_needs():
    folding = Folding(["x", "axis", "scale", "unused", "expected"])
    folding.run("x = np.ones(2)\naxis = -1 if axis is None else axis\nunused = x + 1")
    folding.run("if scale:\n    x = x * scale\nexpected = x.sum(axis)")
    assert folding.lines("expected") == ["x = np.ones(2)", "expected = x.sum(-1)"]
    assert folding.variables["expected"] == 2


ONES = Tensor((1, 2), fill="ones")
SILENT = {
    "an argument that it lacks": ("keras.metrics.AUC", {"curve": "PR"}),
    "a clipped probability": ("keras.losses.BinaryCrossentropy", {"y_pred": ONES}),
    "a rounded threshold": (
        "keras.metrics.Recall",
        {"y_pred": Tensor((1, 2), values=(0.3, 0.9)), "thresholds": 0.3},
    ),
    "half precision": ("keras.losses.Huber", {"y_pred": Tensor((1, 2), "float16")}),
    "no variance": ("keras.metrics.R2Score", {}),
}


@pytest.mark.parametrize("reason", SILENT)
def test_a_formula_is_silent_on(workers, registry, reason):
    name, arguments = SILENT[reason]
    usual = {"y_true": Tensor((1, 2), values=(0, 1)), "y_pred": Tensor((1, 2))}
    trial = Trial(workers, single(registry, name, **usual | arguments), ["torch"])
    assert trial.sound and documented(trial) is None
