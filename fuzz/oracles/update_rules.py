"""Optimizers and schedules in a few lines of NumPy, from their docstrings and the papers cited.

The lines use the names of the constructor's arguments, and a repro prints them.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import indent

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import expression, one_or_list
from kerasfuzz.corpus.values import Arguments, Object, Tensor
from kerasfuzz.fuzz.oracles.updates import gradients_of, start_of


@dataclass(frozen=True)
class _Rule:
    """One step, the `t`th from 1, of the variable `w` with the gradient `g` at the rate `lr`."""

    state: str
    step: str
    applies: Callable[[Arguments], object] = lambda given: True


def _is_scheduled(given: Arguments) -> bool:
    return isinstance(given["learning_rate"], Object)


_MOMENTS = "m = beta_1 * m + (1 - beta_1) * g\nv = beta_2 * v + (1 - beta_2) * g**2\n"
_ADAM = _Rule(
    "m = v = peak = 0",
    f"""{_MOMENTS}\
peak = np.maximum(peak, v) if amsgrad else v
w = w - lr * np.sqrt(1 - beta_2**t) / (1 - beta_1**t) * m / (np.sqrt(peak) + epsilon)""",
)
# Where a docstring does not say whether `epsilon` is under the root, it is where Keras has it.
_RULES = {
    "SGD": _Rule(
        "velocity = 0",
        """\
velocity = momentum * velocity - lr * g
w = w + (momentum * velocity - lr * g if nesterov else velocity)""",
    ),
    "Adam": _ADAM,
    "AdamW": _ADAM,
    "Adamax": _Rule(
        "m = u = 0",
        """\
m = beta_1 * m + (1 - beta_1) * g
u = np.maximum(beta_2 * u, abs(g))
w = w - lr / (1 - beta_1**t) * m / (u + epsilon)""",
    ),
    "Nadam": _Rule(
        "m, v, product = 0, 0, 1",
        f"""{_MOMENTS}\
mu, next_mu = beta_1 * (1 - 0.96**t / 2), beta_1 * (1 - 0.96 ** (t + 1) / 2)
product *= mu
ahead = next_mu * m / (1 - product * next_mu) + (1 - mu) * g / (1 - product)
w = w - lr * ahead / (np.sqrt(v / (1 - beta_2**t)) + epsilon)""",
    ),
    "Lamb": _Rule(
        "m = v = 0",
        f"""{_MOMENTS}\
r = m / (1 - beta_1**t) / (np.sqrt(v / (1 - beta_2**t)) + epsilon)
w = w - lr * r * (np.linalg.norm(w) / np.linalg.norm(r) if w.any() and r.any() else 1)""",
        # The paper decays inside the ratio, and the docstring does not say where Keras does.
        applies=lambda given: not given["weight_decay"],
    ),
    "ScheduleFreeAdamW": _Rule(
        "v, x, z = 0, w, w",
        """\
v = beta_2 * v + (1 - beta_2) * g**2
z = z - lr * g / (np.sqrt(v / (1 - beta_2**t)) + epsilon)
x = x + (z - x) / t
w = (1 - beta_1) * z + beta_1 * x""",
        # The paper weights its average by the rate and decays `z`; the docstring says neither.
        applies=lambda given: (
            not (given["warmup_steps"] or given["weight_decay"] or _is_scheduled(given))
        ),
    ),
    "Lion": _Rule(
        "m = 0",
        "w = w - lr * np.sign(beta_1 * m + (1 - beta_1) * g)\nm = beta_2 * m + (1 - beta_2) * g",
    ),
    "Adadelta": _Rule(
        "v = u = 0",
        """\
v = rho * v + (1 - rho) * g**2
delta = np.sqrt((u + epsilon) / (v + epsilon)) * g
u = rho * u + (1 - rho) * delta**2
w = w - lr * delta""",
    ),
    "Adagrad": _Rule(
        "n = initial_accumulator_value", "n = n + g**2\nw = w - lr * g / np.sqrt(n + epsilon)"
    ),
    "RMSprop": _Rule(
        "m = v = velocity = 0",
        """\
m, v = rho * m + (1 - rho) * g, rho * v + (1 - rho) * g**2
velocity = momentum * velocity + lr * g / np.sqrt(v - centered * m**2 + epsilon)
w = w - velocity""",
    ),
    "Ftrl": _Rule(
        "n, z = initial_accumulator_value, 0",
        """\
z = z + g - (np.sqrt(n + g**2) - np.sqrt(n)) / lr * w
n = n + g**2
excess = np.sign(z) * np.maximum(abs(z) - l1_regularization_strength, 0)
w = -excess / ((beta + np.sqrt(n)) / lr + l2_regularization_strength)""",
        # The docstring's rule has a square root, and no term for the other two.
        applies=lambda given: (
            given["learning_rate_power"] == -0.5
            and not (given["l2_shrinkage_regularization_strength"] or given["weight_decay"])
        ),
    ),
}
# What comes before any rule, by the argument that asks for it. `grads` has the step's gradients.
_BEFORE = {
    "clipvalue": "g = np.clip(g, -clipvalue, clipvalue)",
    "clipnorm": "g = g * clipnorm / max(np.linalg.norm(g), clipnorm)",
    "global_clipnorm": """\
norm = np.sqrt(sum((as_numpy(each) ** 2).sum() for each in grads))
g = g * global_clipnorm / max(norm, global_clipnorm)""",
    "weight_decay": "w = w - lr * weight_decay * w",
}
# Each of these has an oracle of its own, which compares with the optimizer without it.
_LEFT_TO_TWINS = ("gradient_accumulation_steps", "loss_scale_factor", "use_ema")
_STEPS = """\
def as_numpy(x):
    return keras.ops.convert_to_numpy(x).astype(float)
def documented(i, start):
{arguments}
    w = start
    {state}
    for t, grads in enumerate([{steps}], 1):
        g, lr = as_numpy(grads[i]), {rate}
{step}
    return np.asarray(w - start)
expected = [documented(i, as_numpy(v)) for i, v in enumerate({start})]"""

_PERIODS = "periods = step // decay_steps if staircase else step / decay_steps\n"
_SCHEDULES = {
    "ExponentialDecay": f"{_PERIODS}return initial_learning_rate * decay_rate**periods",
    "InverseTimeDecay": f"{_PERIODS}return initial_learning_rate / (1 + decay_rate * periods)",
    "PiecewiseConstantDecay": "return values[sum(step > each for each in boundaries)]",
    "PolynomialDecay": """\
period = decay_steps * max(np.ceil(step / decay_steps), 1) if cycle else decay_steps
left = (1 - min(step, period) / period) ** power
return (initial_learning_rate - end_learning_rate) * left + end_learning_rate""",
    "CosineDecay": """\
peak = initial_learning_rate
if warmup_target is not None:
    if step < warmup_steps:
        return peak + (warmup_target - peak) * step / warmup_steps
    peak, step = warmup_target, step - warmup_steps
wave = (1 + np.cos(np.pi * min(step / decay_steps, 1))) / 2
return peak * ((1 - alpha) * wave + alpha)""",
    "CosineDecayRestarts": """\
height, period = 1, first_decay_steps
while step >= period:
    step, period, height = step - period, period * t_mul, height * m_mul
wave = height * (1 + np.cos(np.pi * step / period)) / 2
return initial_learning_rate * ((1 - alpha) * wave + alpha)""",
}


def _arguments(call: Call) -> Arguments:
    """Return the constructor's, with the defaults, and a number for each scalar tensor."""
    given = {p.name: call.init.get(p.name, p.default) for p in call.api.init}
    return {n: float(str(array(x))) if isinstance(x, Tensor) else x for n, x in given.items()}


def _assignments(given: Arguments, code: str) -> str:
    used = set(re.findall(r"\w+", code))
    lines = (f"    {name} = {expression(x)}" for name, x in given.items() if name in used)
    return "\n".join(lines)


def documented_update(call: Call, writer: Writer) -> str | None:
    """Return lines that leave the update of all of an optimizer's steps in `expected`."""
    rule, given = _RULES.get(call.api.short_name), _arguments(call)
    if not rule or not rule.applies(given) or any(map(given.get, _LEFT_TO_TWINS)):
        return None
    rate = "as_numpy(learning_rate(t - 1))" if _is_scheduled(given) else "learning_rate"
    step = "\n".join([*(code for name, code in _BEFORE.items() if given[name]), rule.step])
    return _STEPS.format(
        arguments=_assignments(given, f"{rule.state} {rate} {step}"),
        state=rule.state,
        steps=", ".join(gradients_of(writer)),
        rate=rate,
        step=indent(step, " " * 8),
        start=start_of(writer),
    )


def documented_rates(call: Call, writer: Writer) -> str | None:
    """Return lines that leave a schedule's rate at each call's step in `expected`."""
    if not (code := _SCHEDULES.get(call.api.short_name)):
        return None
    steps = (expression(each.args["step"]) for each in writer.program.calls)
    rates = one_or_list([f"np.array(documented(int({step})), float)" for step in steps])
    body = f"{_assignments(_arguments(call), code)}\n{indent(code, '    ')}"
    return f"def documented(step):\n{body}\nexpected = {rates}"
