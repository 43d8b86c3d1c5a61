"""The formulas of learning-rate schedules."""

import numpy as np

from kerasfuzz.fuzz.declaration import Numbers


def periods(step: Numbers, decay_steps: int, staircase: bool) -> Numbers:
    return step // decay_steps if staircase else step / decay_steps


def exponential(count: Numbers, initial_learning_rate: float, decay_rate: float) -> Numbers:
    return initial_learning_rate * decay_rate**count


def inverse_time(count: Numbers, initial_learning_rate: float, decay_rate: float) -> Numbers:
    return initial_learning_rate / (1 + decay_rate * count)


def piecewise(step: Numbers, boundaries: Numbers, values: Numbers) -> Numbers:
    return values[sum(step > each for each in boundaries)]


def polynomial(
    step: Numbers,
    initial_learning_rate: float,
    decay_steps: int,
    end_learning_rate: float,
    power: float,
    cycle: bool,
) -> Numbers:
    period = decay_steps * max(np.ceil(step / decay_steps), 1) if cycle else decay_steps
    left = (1 - min(step, period) / period) ** power
    return (initial_learning_rate - end_learning_rate) * left + end_learning_rate


def cosine(
    step: Numbers,
    initial_learning_rate: float,
    decay_steps: int,
    alpha: float,
    warmup_target: float | None,
    warmup_steps: int,
) -> Numbers:
    peak = initial_learning_rate
    if warmup_target is not None:
        if step < warmup_steps:
            return peak + (warmup_target - peak) * step / warmup_steps
        peak, step = warmup_target, step - warmup_steps
    wave = (1 + np.cos(np.pi * min(step / decay_steps, 1))) / 2
    return peak * ((1 - alpha) * wave + alpha)


def cosine_restarts(
    step: Numbers,
    initial_learning_rate: float,
    first_decay_steps: float,
    t_mul: float,
    m_mul: float,
    alpha: float,
) -> Numbers:
    height, period = 1.0, first_decay_steps
    while step >= period:
        step, period, height = step - period, period * t_mul, height * m_mul
    wave = height * (1 + np.cos(np.pi * step / period)) / 2
    return initial_learning_rate * ((1 - alpha) * wave + alpha)
