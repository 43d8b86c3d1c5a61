"""What the documentation says that an initializer, regularizer, constraint or utility gives."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.values import Arguments
from kerasfuzz.fuzz.oracles.claims import Claim, first_broken, with_defaults
from kerasfuzz.fuzz.oracles.comparison import TOLERANCE, coarsest_dtype
from kerasfuzz.fuzz.oracles.trial import Trial

Definition: TypeAlias = Callable[[Arguments], Claim | None]


def _equals(formula: str) -> Definition:
    return lambda _: Claim(formula)


def _rescaled(new_norm: str) -> Definition:
    """Each vector along `axis` gets the norm `new_norm`. One of zeros has no direction."""

    def definition(given: Arguments) -> Claim:
        axis = "tuple({axis})" if isinstance(given["axis"], list) else "{axis}"
        norm = f"(norm := np.sqrt(np.sum({{w}}**2, {axis}, keepdims=True)))"
        return Claim(f"{{w}} / np.maximum({norm}, 1e-30) * ({new_norm})")

    return definition


def _orthogonal(given: Arguments) -> Claim:
    *rows, columns = given["shape"]
    matrix = f"y.reshape(-1, {columns})" + ".T" * bool(np.prod(rows) >= columns)
    return Claim(
        f"({{gain}}) ** 2 * np.eye({min(np.prod(rows), columns)})",
        actual=f"(vectors := {matrix}) @ vectors.T",
        subject="The product of the matrix with its transpose",
        headline="is not orthogonal",
    )


def _stft(given: Arguments) -> Claim:
    length, _, bands = given["shape"]
    angle = f"-np.pi * np.outer(range({length}), range({bands})) / {bands - 1}"
    wave = f"np.{'cos' if given['side'] == 'real' else 'sin'}({angle})[:, None]"
    # The angles are rounded before the cosine, and a sine may be 0 throughout.
    slack = length * TOLERANCE.get(given["dtype"], TOLERANCE["float32"]) / 4
    if given["window"] is None:
        return Claim(wave, slack=slack)
    window = "np.array({window})"
    if isinstance(given["window"], str):
        function = {"hann": "hanning", "hamming": "hamming"}[given["window"]]
        window = f"np.{function}({length + given['periodic']})[:{length}]"
    order = {"density": 2, "spectrum": 1}.get(given["scaling"])
    scaled = f"(window := {window})" + f" / np.linalg.norm(window, {order})" * bool(order)
    return Claim(f"{wave} * ({scaled})[:, None, None]", slack=slack)


def _mean_cosine(given: Arguments) -> Claim | None:
    is_by_rows = given["mode"] == "rows"
    if (count := given["inputs"].shape[not is_by_rows]) < 2:
        return None
    vectors = "{inputs}" if is_by_rows else "{inputs}.T"
    unit = f"{vectors} / np.maximum(np.linalg.norm({vectors}, axis=1, keepdims=True), 1e-30)"
    return Claim(f"{{factor}} * abs((unit := {unit}) @ unit.T)[np.triu_indices({count}, 1)].mean()")


def _one_hot(given: Arguments) -> Claim:
    count = "int(np.max({x})) + 1" if given["num_classes"] is None else "{num_classes}"
    return Claim(f"np.eye({count})[np.array({{x}}, int)]")


def _padded(given: Arguments) -> Claim:
    length = given["maxlen"] or max(map(len, given["sequences"]))
    kept = f"s[-{length}:]" if given["truncating"] == "pre" else f"s[:{length}]"
    parts = [f"[{{value}}] * ({length} - len(s))", f"list({kept})"]
    row = " + ".join(parts if given["padding"] == "pre" else parts[::-1])
    return Claim(f"np.array([{row} for s in {{sequences}}], float)")


def _permutation(given: Arguments) -> Claim:
    return Claim(
        "np.sort({x}, {axis})",
        actual="np.sort(y, {axis})",
        subject="Sorted along the axis, the result",
        headline="is no permutation of its input",
    )


def _dropped_or_scaled(given: Arguments) -> Claim:
    shared = tuple(axis for axis, size in enumerate(given["noise_shape"] or ()) if size == 1)
    is_kept = f"(y != 0).any({shared}, keepdims=True)" if shared else "y != 0"
    return Claim(f"np.where({is_kept}, {{inputs}} / (1 - {{rate}}), 0)")


_L1, _L2 = "{l1} * np.sum(abs({x}))", "{l2} * np.sum({x}**2)"
_DEFINITIONS: dict[str, Definition] = {
    "initializers.Zeros": _equals("np.zeros({shape})"),
    "initializers.Ones": _equals("np.ones({shape})"),
    "initializers.Constant": _equals("np.full({shape}, {value})"),
    "initializers.Identity": _equals("{gain} * np.eye({shape[0]}, {shape[1]})"),
    "initializers.Orthogonal": _orthogonal,
    "initializers.STFT": _stft,
    "regularizers.L1": _equals(_L1),
    "regularizers.L2": _equals(_L2),
    "regularizers.L1L2": _equals(f"{_L1} + {_L2}"),
    "regularizers.OrthogonalRegularizer": _mean_cosine,
    "constraints.NonNeg": _equals("np.maximum({w}, 0)"),
    "constraints.UnitNorm": _rescaled("1"),
    "constraints.MaxNorm": _rescaled("np.minimum(norm, {max_value})"),
    "constraints.MinMaxNorm": _rescaled(
        "(1 - {rate}) * norm + {rate} * norm.clip({min_value}, {max_value})"
    ),
    "utils.normalize": _equals(
        "{x} / np.maximum(np.linalg.norm({x}, {order}, {axis}, keepdims=True), 1e-30)"
    ),
    "utils.to_categorical": _one_hot,
    "utils.pad_sequences": _padded,
    "random.shuffle": _permutation,
    "random.dropout": _dropped_or_scaled,
}


def _is_moderate(trial: Trial) -> bool:
    """An epsilon guards each division by a norm, and squares overflow in half precision."""
    is_half = coarsest_dtype(trial.program) != "float32"
    return not trial.float_data_traits & {"tiny", *["large"] * is_half}


def definition(trial: Trial) -> list[Failure]:
    define = _DEFINITIONS.get(trial.api.name.removeprefix("keras."))
    if not (define and trial.is_one_call and _is_moderate(trial)):
        return []
    if not (claim := define(with_defaults(trial.call))):
        return []
    return trial.merged((first_broken(trial, each, [claim]) for each in trial.sound), trial.sound)
