"""Random functions, initializers, their kin and lost arguments, on faults planted in Keras."""

import random

import numpy as np
import pytest

from kerasfuzz.corpus.values import Object, Tensor
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.triage.titles import title
from tests.planting import Fault, error_of_repro, exposing, planted
from tests.programs import single

BUDGET = 60
RANDOM = "keras.src.backend.numpy.random"
INITIALIZERS = "keras.src.initializers.random_initializers"
# By what the title says: the target, the oracle, and the fault.
FAULTS = {
    "returns the wrong dtype": (
        "random.gamma",
        "shape_and_dtype",
        Fault(RANDOM, "gamma", "scale=1.0, size=shape).astype(dtype)", "size=shape).astype('f')"),
    ),
    "draws values outside its range": (
        "random.randint",
        "distribution",
        Fault(RANDOM, "randint", "high=maxval, size=shape, d", "high=maxval + 1, size=shape, d"),
    ),
    "draws values with the wrong mean": (
        "random.beta",
        "distribution",
        Fault(RANDOM, "beta", "a=alpha, b=beta", "a=beta, b=alpha"),
    ),
    "draws values with the wrong standard deviation": (
        "initializers.HeNormal",
        "distribution",
        Fault(INITIALIZERS, "VarianceScaling.__call__", " / 0.87962566103423978", ""),
    ),
    "does not repeat with a seed": (
        "initializers.Orthogonal",
        "seeding",
        Fault(INITIALIZERS, "Orthogonal.__call__", "flat_shape, seed=self.seed", "flat_shape"),
    ),
    "ignores its seed": (
        "random.normal",
        "seeding",
        Fault("keras.src.random.seed_generator", "SeedGenerator.next", "value * 1", "value * 0"),
    ),
    "does not advance its SeedGenerator": (
        "random.shuffle",
        "seeding",
        Fault("keras.src.random.seed_generator", "SeedGenerator.next", "[0, 1]", "[0, 0]"),
    ),
    "differs from its documented formula: orthogonal": (
        "initializers.Orthogonal",
        "values",
        Fault(INITIALIZERS, "Orthogonal.__call__", "num_rows < num_cols", "False"),
    ),
    "differs from its documented formula: shuffled": (
        "random.shuffle",
        "values",
        Fault(RANDOM, "shuffle", "permuted(x, axis=axis)", "permuted(x)"),
    ),
    "differs from its documented formula": (
        "constraints.MinMaxNorm",
        "values",
        Fault("keras.src.constraints.constraints", "MinMaxNorm.__call__", "(1 - self.rate)", "0"),
    ),
    "changes its input at inference": (
        "layers.GaussianNoise",
        "idle_at_inference",
        Fault(
            "keras.src.layers.regularization.gaussian_noise",
            "GaussianNoise.call",
            "if training and",
            "if",
        ),
    ),
    "loses `seed` in its config": (
        "layers.RandomFlip",
        "config",
        Fault(
            "keras.src.layers.preprocessing.image_preprocessing.random_flip",
            "RandomFlip.get_config",
            '"seed": self.seed,',
            "",
        ),
    ),
    "loses `max_value` in its config": (
        "constraints.MaxNorm",
        "config",
        Fault(
            "keras.src.constraints.constraints",
            "MaxNorm.get_config",
            '{"max_value": self.max_value, ',
            "{",
        ),
    ),
}


def generated(registry, name, count):
    rng = random.Random(0)
    calls = (registry[f"keras.{name}"].generate(rng) for _ in range(count))
    return [call.alone() for call in calls if call]


@pytest.mark.parametrize("headline", FAULTS)
def test_a_generated_program_exposes_the_fault(workers, headline):
    name, oracle, fault = FAULTS[headline]
    programs = generated(workers.registry, name, BUDGET)
    is_alone = headline == next(first for first, row in FAULTS.items() if row[1] == oracle)
    failures = exposing(workers, fault, programs, ["numpy"], oracle, is_alone)
    failure = next(each for each in failures if headline.partition(":")[0] in title(each))
    assert error_of_repro(planted(workers, fault), failure) == "AssertionError"
    assert not error_of_repro(workers, failure)


@pytest.mark.parametrize(
    "name",
    [
        *("initializers.Constant", "initializers.Identity", "initializers.STFT"),
        *("regularizers.L1L2", "regularizers.OrthogonalRegularizer", "constraints.MaxNorm"),
        *("utils.normalize", "utils.to_categorical", "utils.pad_sequences", "random.dropout"),
        *("random.categorical", "random.binomial", "initializers.GlorotUniform"),
    ],
)
def test_sound_keras_is_as_documented(workers, name):
    trials = [Trial(workers, each, ["torch"]) for each in generated(workers.registry, name, 8)]
    assert any(trial.label.validity == "valid" and trial.answering for trial in trials)
    assert [x for trial in trials for x in check(trial, ["values", "distribution"])] == []


@pytest.mark.parametrize(
    ("name", "arguments", "draw"),
    [
        ("gamma", {"alpha": 0.1}, lambda rng, n: rng.gamma(0.1, size=n)),
        ("beta", {"alpha": 0.1, "beta": 8.0}, lambda rng, n: rng.beta(0.1, 8.0, n)),
        ("binomial", {"counts": 3, "probabilities": 0.02}, lambda rng, n: rng.binomial(3, 0.02, n)),
    ],
)
def test_the_kurtosis_of_a_skewed_distribution_is_not_understated(registry, name, arguments, draw):
    law = registry[f"keras.random.{name}"].record.distribution(**arguments)
    z = (draw(np.random.default_rng(0), 10**6) - law.mean) / np.sqrt(law.variance)
    assert (z.mean(), z.var()) == pytest.approx((0, 1), abs=0.03)
    assert np.mean(z**4) < 1.1 * law.kurtosis


X = Tensor((1, 4, 2))
KEPT = {
    "a number becomes a tuple": (
        "Conv1D",
        {"inputs": X, "filters": 1, "kernel_size": 1, "strides": 2},
    ),
    "a name becomes an object": ("Dense", {"inputs": X, "units": 1, "kernel_regularizer": "l2"}),
    "it has no effect": ("Dense", {"inputs": X, "units": 1, "lora_alpha": 2}),
    "a layer inside has a new name": (
        "Bidirectional",
        {
            "sequences": X,
            "layer": Object("keras.layers.SimpleRNN", {"units": 1}),
            "backward_layer": Object("keras.layers.SimpleRNN", {"units": 1, "go_backwards": True}),
        },
    ),
}


@pytest.mark.parametrize(("name", "arguments"), KEPT.values(), ids=KEPT)
def test_an_argument_in_another_form_is_not_lost(workers, name, arguments):
    trial = Trial(workers, single(workers.registry, f"keras.layers.{name}", **arguments), ["torch"])
    assert check(trial, ["config"]) == []
    assert ("config", "torch") in trial.log.exercised
