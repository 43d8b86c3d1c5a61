"""Generated steps of an optimizer expose a fault that is planted for each oracle."""

import random
from itertools import islice

import pytest

from kerasfuzz.corpus.formats import with_default_data
from kerasfuzz.corpus.validation import validated
from kerasfuzz.fuzz.mutation.optimizers import stepped
from kerasfuzz.fuzz.mutation.structure import Editor
from kerasfuzz.fuzz.oracles.check import check
from kerasfuzz.fuzz.oracles.trial import Trial
from tests.planting import Fault, error_of_repro, exposing, planted

BUDGET = 25
BASE = "keras.src.optimizers.base_optimizer"


def in_base(function, old, new):
    return Fault(BASE, f"BaseOptimizer.{function}", old, new)


# By oracle: the target, the backends, and the fault.
FAULTS = {
    "values": (
        "schedules.PolynomialDecay",
        ["torch"],
        Fault(
            "keras.src.optimizers.schedules.learning_rate_schedule",
            "PolynomialDecay.__call__",
            "numpy.ceil(",
            "numpy.floor(",
        ),
    ),
    "updates": (
        "Adam",
        ["torch"],
        in_base("_clip_gradients", "v = self.clipvalue", "v = 2 * self.clipvalue"),
    ),
    "accumulation": (
        "SGD",
        ["torch"],
        in_base("_backend_apply_gradients", "(g + acc_g) / steps", "(g + acc_g)"),
    ),
    "loss_scaling": (
        "LossScaleOptimizer",
        ["torch"],
        Fault(
            "keras.src.optimizers.loss_scale_optimizer",
            "LossScaleOptimizer._unscale_grads",
            "divide(g, self.dynamic_scale)",
            "divide(g, self.initial_scale)",
        ),
    ),
    "moving_average": (
        "Lion",
        ["torch"],
        in_base("_update_model_variables_moving_average", "subtract(1, momentum)", "abs(momentum)"),
    ),
    "iterations": ("SGD", ["torch"], in_base("iterations", "floor_divide(", "multiply(")),
    "stateless_apply": (
        "Adagrad",
        ["numpy"],
        in_base("stateless_apply", "zip(self.variables, optimizer_variables)", "()"),
    ),
    "stateless_apply_is_pure": (
        "SGD",
        ["numpy"],
        in_base("stateless_apply", "self.apply(grads)", "trainable_variables[0] += grads[0]"),
    ),
    "graph": (
        "SGD",
        ["tensorflow"],
        in_base("apply", "scale = self.loss_scale_factor", "scale = 1 + hasattr(grads[0], 'op')"),
    ),
    "jit": ("SGD", ["jax"], in_base("stateless_apply", "self.apply(grads)", "pass")),
}


def programs(registry, name):
    target, rng = registry[f"keras.optimizers.{name}"], random.Random(0)
    editor = Editor(registry, rng, lambda program: {})
    for call in filter(None, (target.generate(rng) for _ in range(BUDGET))):
        yield validated(with_default_data(stepped(call, editor)), registry.catalog)


@pytest.mark.parametrize("oracle", FAULTS)
def test_a_generated_program_exposes_the_fault(workers, registry, oracle):
    name, backends, fault = FAULTS[oracle]
    is_alone = oracle not in ("values", "graph", "jit")  # A layer has a fault for each of these.
    failure = next(exposing(workers, fault, programs(registry, name), backends, oracle, is_alone))
    assert error_of_repro(planted(workers, fault), failure) == "AssertionError"
    assert not error_of_repro(workers, failure)


def test_backends_must_agree_on_an_update_that_is_small_beside_its_variable(workers, registry):
    fault = Fault(
        "keras.src.backend.torch.optimizers.torch_sgd",
        "SGD._parallel_update_step",
        "-learning_rate)",
        "-1.02 * learning_rate)",
        backends=("torch",),
    )
    faulty, backends = planted(workers, fault), ["torch", "numpy"]
    trials = (Trial(faulty, program, backends) for program in programs(registry, "SGD"))
    trial = next(t for t in trials if not check(t, ["values"]) and check(t, ["updates"]))
    assert not check(Trial(workers, trial.program, backends), ["updates"])


def test_steps_keep_their_shapes_and_change_their_gradients(registry):
    for name in registry.select(["keras.optimizers.[A-Z]*"]):
        for program in islice(programs(registry, name.rpartition(".")[2]), 3):
            steps = [step.args["grads"] for step in program.calls]
            assert 2 <= len(steps) <= 6
            assert len({tuple(g.shape for g in grads) for grads in steps}) == 1
            assert len({grads[0].place for grads in steps}) == len(steps)


def test_every_optimizer_and_schedule_has_a_domain_for_each_argument(registry):
    for target in map(registry.__getitem__, registry.select(["keras.optimizers.*"])):
        assert not target.is_guessed
        assert target.domains.keys() == target.api.parameters.keys()
