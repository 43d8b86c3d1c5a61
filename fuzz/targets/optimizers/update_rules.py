"""Optimizers in a few lines of NumPy, from their docstrings and the papers that those cite.

A `step` is the `t`th, from 1, of the variable `w` with the gradient `g` at the rate `lr`. Its
further parameters are its state. Where a docstring does not say whether `epsilon` is under the
root, it is where Keras has it.
"""

import numpy as np

from kerasfuzz.fuzz.declaration import Numbers as N


def clipped(grads: N, clipvalue: N = None, clipnorm: N = None, global_clipnorm: N = None) -> N:
    if clipvalue:
        return [np.clip(g, -clipvalue, clipvalue) for g in grads]
    if clipnorm:
        return [g * clipnorm / max(np.linalg.norm(g), clipnorm) for g in grads]
    norm = np.sqrt(sum((g**2).sum() for g in grads))
    return [g * min(global_clipnorm / norm, 1) for g in grads] if global_clipnorm else grads


def stepping(
    steps: N,
    build: N,
    learning_rate: N,
    weight_decay: N = None,
    use_ema: bool = False,
    ema_overwrite_frequency: N = None,
) -> N:
    """Return a function that gives how far a rule moves each of the variables."""
    assert not (use_ema and ema_overwrite_frequency)  # That is for `moving_average`.

    def moved(step: N, i: int) -> N:
        state: N = []
        w = build[i]
        for t, grads in enumerate(steps, 1):
            lr = float(learning_rate(t - 1) if callable(learning_rate) else learning_rate)
            w, *state = step(w - lr * (weight_decay or 0) * w, grads[i], lr, t, *state)
        return np.asarray(w - build[i])

    return lambda step: [moved(step, i) for i in range(len(build))]


def sgd(follow: N, momentum: N, nesterov: bool) -> N:
    def step(w: N, g: N, lr: N, t: int, velocity: N = 0) -> N:
        velocity = momentum * velocity - lr * g
        return w + (momentum * velocity - lr * g if nesterov else velocity), velocity

    return follow(step)


def adam(follow: N, beta_1: N, beta_2: N, epsilon: N, amsgrad: bool) -> N:
    def step(w: N, g: N, lr: N, t: int, m: N = 0, v: N = 0, peak: N = 0) -> N:
        m, v = beta_1 * m + (1 - beta_1) * g, beta_2 * v + (1 - beta_2) * g**2
        peak = np.maximum(peak, v) if amsgrad else v
        rate = lr * np.sqrt(1 - beta_2**t) / (1 - beta_1**t)
        return w - rate * m / (np.sqrt(peak) + epsilon), m, v, peak

    return follow(step)


def adamax(follow: N, beta_1: N, beta_2: N, epsilon: N) -> N:
    def step(w: N, g: N, lr: N, t: int, m: N = 0, u: N = 0) -> N:
        m, u = beta_1 * m + (1 - beta_1) * g, np.maximum(beta_2 * u, abs(g))
        return w - lr / (1 - beta_1**t) * m / (u + epsilon), m, u

    return follow(step)


def nadam(follow: N, beta_1: N, beta_2: N, epsilon: N) -> N:
    def step(w: N, g: N, lr: N, t: int, m: N = 0, v: N = 0, product: N = 1) -> N:
        m, v = beta_1 * m + (1 - beta_1) * g, beta_2 * v + (1 - beta_2) * g**2
        mu, next_mu = beta_1 * (1 - 0.96**t / 2), beta_1 * (1 - 0.96 ** (t + 1) / 2)
        product = product * mu
        ahead = next_mu * m / (1 - product * next_mu) + (1 - mu) * g / (1 - product)
        return w - lr * ahead / (np.sqrt(v / (1 - beta_2**t)) + epsilon), m, v, product

    return follow(step)


def lamb(follow: N, beta_1: N, beta_2: N, epsilon: N, weight_decay: N = None) -> N:
    # The paper decays inside the ratio, and the docstring does not say where Keras does.
    assert not weight_decay

    def step(w: N, g: N, lr: N, t: int, m: N = 0, v: N = 0) -> N:
        m, v = beta_1 * m + (1 - beta_1) * g, beta_2 * v + (1 - beta_2) * g**2
        r = m / (1 - beta_1**t) / (np.sqrt(v / (1 - beta_2**t)) + epsilon)
        trust = np.linalg.norm(w) / np.linalg.norm(r) if w.any() and r.any() else 1
        return w - lr * trust * r, m, v

    return follow(step)


def schedule_free(
    follow: N, beta_1: N, beta_2: N, epsilon: N, learning_rate: N, weight_decay: N = None
) -> N:
    # The paper weights its average by the rate and decays `z`; the docstring says neither.
    assert not (weight_decay or callable(learning_rate))

    def step(w: N, g: N, lr: N, t: int, v: N = 0, x: N = 0, z: N = None) -> N:
        v = beta_2 * v + (1 - beta_2) * g**2
        z = (w if z is None else z) - lr * g / (np.sqrt(v / (1 - beta_2**t)) + epsilon)
        x = x + (z - x) / t
        return (1 - beta_1) * z + beta_1 * x, v, x, z

    return follow(step)


def lion(follow: N, beta_1: N, beta_2: N) -> N:
    def step(w: N, g: N, lr: N, t: int, m: N = 0) -> N:
        return w - lr * np.sign(beta_1 * m + (1 - beta_1) * g), beta_2 * m + (1 - beta_2) * g

    return follow(step)


def adadelta(follow: N, rho: N, epsilon: N) -> N:
    def step(w: N, g: N, lr: N, t: int, v: N = 0, u: N = 0) -> N:
        v = rho * v + (1 - rho) * g**2
        delta = np.sqrt((u + epsilon) / (v + epsilon)) * g
        return w - lr * delta, v, rho * u + (1 - rho) * delta**2

    return follow(step)


def adagrad(follow: N, initial_accumulator_value: N, epsilon: N) -> N:
    def step(w: N, g: N, lr: N, t: int, n: N = initial_accumulator_value) -> N:
        return w - lr * g / np.sqrt(n + g**2 + epsilon), n + g**2

    return follow(step)


def rmsprop(follow: N, rho: N, momentum: N, epsilon: N, centered: bool) -> N:
    def step(w: N, g: N, lr: N, t: int, m: N = 0, v: N = 0, velocity: N = 0) -> N:
        m, v = rho * m + (1 - rho) * g, rho * v + (1 - rho) * g**2
        velocity = momentum * velocity + lr * g / np.sqrt(v - centered * m**2 + epsilon)
        return w - velocity, m, v, velocity

    return follow(step)


def ftrl(
    follow: N,
    initial_accumulator_value: N,
    l1_regularization_strength: N,
    l2_regularization_strength: N,
    beta: N,
    weight_decay: N = None,
) -> N:
    assert not weight_decay  # The docstring's rule has no term for it.

    def step(w: N, g: N, lr: N, t: int, n: N = initial_accumulator_value, z: N = 0) -> N:
        z, n = z + g - (np.sqrt(n + g**2) - np.sqrt(n)) / lr * w, n + g**2
        excess = np.sign(z) * np.maximum(abs(z) - l1_regularization_strength, 0)
        return -excess / ((beta + np.sqrt(n)) / lr + l2_regularization_strength), n, z

    return follow(step)
