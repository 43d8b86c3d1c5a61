"""The backward pass, for inputs and weights: across backends, and against finite differences."""

from dataclasses import replace

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.data import filled
from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.values import map_tensors
from kerasfuzz.fuzz.oracles import finite_differences, precision
from kerasfuzz.fuzz.oracles.comparison import coarsest_dtype, difference
from kerasfuzz.fuzz.oracles.objective import objective, with_objective
from kerasfuzz.fuzz.oracles.references import invariant
from kerasfuzz.fuzz.oracles.trial import Trial

# Finite differences take two calls for each element.
_MAX_ELEMENTS = 32
# Finite differences cost the most, so a campaign puts only this share of agreed gradients to them.
_UNANIMOUS_CHANCE = 0.25
# How often a campaign also tries a program with its data at one of these points.
_SPECIAL_POINT_CHANCE = 0.6
_SPECIAL_POINTS = ("zeros", "ones", "some_zeros", "ties")

_ALL_FINITE = "assert all(keras.ops.all(keras.ops.isfinite(g)) for g in gradients), gradients"
_BACKWARD = {
    "jax": "import jax\ngradients = jax.grad(lambda point: f(*point))(point)",
    "torch": """\
import torch
point = [p.detach().clone().requires_grad_() for p in point]
gradients = torch.autograd.grad(f(*point) + 0 * point[0].sum(), point, materialize_grads=True)""",
    "tensorflow": """\
import tensorflow as tf
with tf.GradientTape() as t:
    t.watch(point)
    y = f(*point)
gradients = t.gradient(y, point, unconnected_gradients="zero")""",
}


def backward_script(trial: Trial, program: Program, backend: str) -> Script:
    code = _BACKWARD[Backend(backend).name]
    return with_objective(trial, backend, program, code, "backward")


def gradients(trial: Trial) -> list[Failure]:
    """Gradients go wrong at zeros and ties far more than elsewhere, so a campaign adds those."""
    failures = _at_the_cases_point(trial)
    if failures or not trial.rng or trial.target.is_guessed or not trial.program.is_one_api:
        return failures
    if not _backends(trial) or trial.rng.random() > _SPECIAL_POINT_CHANCE:
        return []
    fill = trial.rng.choice(_SPECIAL_POINTS)
    special = trial.variant(map_tensors(trial.program, lambda _, x: filled(x, fill)))
    special.oracle = trial.oracle
    return _at_the_cases_point(special) if special.label.validity == "valid" else []


def _is_differentiable(trial: Trial) -> bool:
    is_apt = (trial.is_one_call or trial.program.has_data_flow) and not any(
        call.api.kind == "metric" or call.init.keys() & call.api.set_up or invariant(call.api)
        for call in trial.calls
    )
    is_apt &= (
        trial.api.family != "constraints"
    )  # One is applied after a step, outside any gradient.
    is_finite = not trial.float_data_traits & {"nan", "infinite"}
    return (
        is_apt and is_finite and coarsest_dtype(trial.program) == "float32" and trial.has_only_calls
    )


def _backends(trial: Trial) -> list[str]:
    able = (b for b in trial.sound if Backend(b).has_gradients and _is_differentiable(trial))
    return [backend for backend in able if objective(trial, backend, trial.program)]


def has_gradient(trial: Trial, backend: str) -> bool:
    is_apt = backend in _backends(trial)
    return is_apt and not trial.run(backward_script(trial, trial.program, backend), backend).error


def _is_in_the_backward_pass(trial: Trial, backend: str) -> bool:
    """The same statement runs the objective, which is our own."""
    forward = with_objective(trial, backend, trial.program, "f(*point)")
    return not trial.run(forward, backend).error


def _at_the_cases_point(trial: Trial) -> list[Failure]:
    backends = _backends(trial)
    failures: list[Failure | None] = []
    results: dict[str, list[Leaf]] = {}
    for backend in backends:
        script = backward_script(trial, trial.program, backend)
        outcome = trial.run(script, backend)
        if not outcome.error:
            results[backend] = outcome.values["gradients"]
        elif _is_in_the_backward_pass(trial, backend):
            expected = "A gradient, since the forward pass works."
            failures.append(
                trial.raised("wrong-gradient", backend, outcome.error, script, expected)
            )
    # By the chain rule a composed gradient is right if each step's is, and those are judged alone.
    results = results if trial.is_one_call else {}
    if trial.api.family == "user" and (not_finite := _not_finite(trial, results)):
        failures += not_finite
    elif results and not trial.is_random and not trial.traits & {"data: large", "data: tiny"}:
        failures += _against_finite_differences(trial, results)
    return trial.merged(failures, backends)


def _not_finite(trial: Trial, results: dict[str, list[Leaf]]) -> list[Failure]:
    """A layer's author wants to hear of this even at a kink: one such step ruins every weight."""
    if trial.float_data_traits & {"large", "tiny"}:
        return []
    return [
        trial.failure(
            "wrong-gradient",
            backend,
            "not finite",
            actual="The gradient holds NaN or infinity.",
            expected="A finite gradient, since the input and the output are finite.",
            script=backward_script(trial, trial.program, backend),
            assertion=_ALL_FINITE,
        )
        for backend, result in results.items()
        if all(x.is_finite for x in trial.result(backend)) and not all(x.is_finite for x in result)
    ]


def _small(leaves: list[Leaf]) -> dict[int, Leaf]:
    return {
        index: leaf
        for index, leaf in enumerate(leaves)
        if leaf.data is not None and 0 < leaf.data.size <= _MAX_ELEMENTS
    }


def _suspect(trial: Trial, results: dict[str, list[Leaf]]) -> int | None:
    """Choose the tensor to judge: one on which the backends differ, or else any small one."""
    first = next(iter(results.values()))
    small = list(_small(first))
    if not small or any(len(result) != len(first) for result in results.values()):
        return None
    for index in small:
        leaf = first[index]
        if not leaf.is_finite or any(difference([x[index]], [leaf]) for x in results.values()):
            return index
    if not trial.rng:
        return small[0]
    is_spared = len(results) > 1 and trial.rng.random() > _UNANIMOUS_CHANCE
    return None if is_spared else trial.rng.choice(small)


def _against_finite_differences(
    trial: Trial, results: dict[str, list[Leaf]]
) -> list[Failure | None]:
    index, first = _suspect(trial, results), next(iter(results))
    if index is None:
        return []
    exact = finite_differences.gradient(trial, list(results), index, results[first][index])
    if exact is None:
        return []

    def inspect(backend: str) -> Failure | None:
        got, slack = results[backend][index], finite_differences.slack(exact)
        want = replace(got, data=exact.reshape(got.numbers.shape))
        if not (found := difference([got], [want], slack=slack)):
            return None
        others = {i: leaf for i, leaf in _small(results[backend]).items() if i != index}
        if not got.is_finite and finite_differences.is_beside_a_pole(trial, backend, others):
            return None

        def write(program: Program) -> Script:
            return backward_script(trial, program, backend)

        own = finite_differences.refutation(trial, backend, index, got, exact)
        if (got.is_finite and own is None) or not difference(
            [got], [want], slack=slack + precision.noise(trial, backend, write, "gradients")
        ):
            trial.excused.add(("rounding", backend))
            return None
        expected, assertion = "A finite gradient", _ALL_FINITE
        if own is not None:
            expected = found.side([replace(got, data=own.reshape(got.numbers.shape).round(3))])
            assertion = finite_differences.assertion(index, got, finite_differences.slack(own))
        failure = trial.failure(
            "wrong-gradient",
            backend,
            found.symptom,
            actual=f"The gradient is {found.side(found.actual)}",
            expected=f"{expected}, by finite differences, which show no kink here.",
            script=write(trial.program),
            assertion=assertion,
        )
        return replace(failure, witnesses=(first,) * (backend != first))

    return list(map(inspect, results))
