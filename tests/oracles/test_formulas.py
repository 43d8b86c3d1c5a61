"""Documented formulas and ranges find what is wrong on every backend, and so need only one."""

import random
from itertools import islice

import pytest

from kerasfuzz.corpus.backends import NUMPY, TORCH
from kerasfuzz.corpus.values import Tensor
from kerasfuzz.fuzz.engine.confirmation import write_repro
from kerasfuzz.fuzz.mutation.mutator import Mix, Mutator
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.references import references
from kerasfuzz.fuzz.oracles.sides import Look
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.planting import Fault, error_of_repro, exposing, planted
from tests.programs import single

PROGRAMS = 60
FAULTS = {
    "losses.Huber": (
        "values",
        "losses.losses",
        "huber",
        "half * ops.square(delta)",
        "half * delta",
    ),
    "losses.Hinge": (
        "values",
        "losses.loss",
        "reduce_weighted_values",
        "values * sample_weight",
        "values",
    ),
    # Only a second update shows it.
    "metrics.Mean": (
        "values",
        "metrics.reduction_metrics",
        "Mean.update_state",
        "count.assign_add",
        "count.assign",
    ),
    "metrics.FBetaScore": (
        "values",
        "metrics.f_score_metrics",
        "FBetaScore.result",
        "1 + (self.beta**2)",
        "1 + self.beta",
    ),
    "layers.GroupNormalization": (
        "values",
        "layers.normalization.group_normalization",
        "GroupNormalization._apply_normalization",
        "variance + self.epsilon",
        "variance + self.epsilon**0.5",
    ),
    "layers.GRU": (
        "values",
        "layers.rnn.gru",
        "GRUCell.call",
        "z * h_tm1 + (1 - z) * hh",
        "z * hh + (1 - z) * h_tm1",
    ),
    "activations.leaky_relu": (
        "values",
        "activations.activations",
        "leaky_relu",
        "ops.leaky_relu(x, negative_slope=negative_slope)",
        "ops.leaky_relu(x)",
    ),
    # It has a range, and no formula.
    "losses.circle": (
        "documented_range",
        "losses.losses",
        "circle",
        "ops.softplus(p_loss + n_loss)",
        "-ops.softplus(p_loss + n_loss)",
    ),
}


def generated(workers, name, backend=TORCH):
    editor = Editor(workers.registry, random.Random(name), lambda program: {})
    mix = Mix(invalid=0, composed=0, trained=0, in_fit=0, called_again=0.3, fresh=1)
    mutator = Mutator(workers.registry[name], editor, mix)
    programs = islice(iter(mutator.next_program, False), PROGRAMS)
    trials = (Trial(workers, program, [backend]) for program in programs if program)
    return (trial for trial in trials if trial.label.validity == "valid" and trial.answering)


@pytest.mark.parametrize("name", FAULTS)
def test_a_generated_program_exposes_a_planted_fault(workers, name):
    oracle, module, *edit = FAULTS[name]
    fault, programs = (
        Fault(f"keras.src.{module}", *edit),
        (x.program for x in generated(workers, f"keras.{name}")),
    )
    failure = next(exposing(workers, fault, programs, ["torch"], oracle, oracle != "values"))
    assert (failure.kind, failure.witnesses) == ("wrong-value", ())
    assert error_of_repro(planted(workers, fault), failure) == "AssertionError"
    assert error_of_repro(workers, failure) is None


def answers(trial):
    [backend] = trial.backends
    results, look = [trial.result(backend)], Look(trial, backend)
    return any(each.answer(results, look) for each in references(trial))


def test_every_reference_answers_a_generated_program(workers, registry):
    """One that covers no call, or that raises on all, would be silent for ever."""
    names = [name for name in registry.select() if registry[name].record.reference]
    assert len(names) > 350
    for backend in (TORCH, NUMPY):  # On some APIs, a bug of one backend's gets in the way.
        names = [x for x in names if not any(map(answers, generated(workers, x, backend)))]
    # Keras 3.16 fails in the symbolic call of these, so that no backend gives a result to compare.
    assert set(names) <= {f"keras.activations.{x}" for x in ("hard_silu", "mish", "sparsemax")}


def test_a_repro_has_the_source_of_the_formula(workers, registry):
    _, module, *edit = FAULTS["losses.Huber"]
    pair = {"y_true": Tensor((1, 2), values=(0, 9)), "y_pred": Tensor((1, 2))}
    program = single(registry, "keras.losses.huber", delta=2.0, **pair)
    [failure] = check(
        Trial(planted(workers, Fault(f"keras.src.{module}", *edit)), program, ["torch"]), ["values"]
    )
    repro = write_repro(workers, failure)
    assert "def huber(y_true, y_pred, delta):" in repro and "assert " not in repro
    assert "expected = huber(y_true, y_pred, delta=2.0)" in repro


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
    assert trial.answering and not answers(trial)
