"""The Python form of a case. Workers run these lines, and repro.py prints them."""

import builtins
import keyword
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from corpus.api import Api
from corpus.data import Array, array, literals
from corpus.values import (
    Address,
    Arguments,
    Case,
    Function,
    Object,
    Tensor,
    Value,
    map_tensors,
    tensors,
    walk,
)

# What every script starts from, and so what no tensor may be named.
_RESERVED = {
    *("keras", "np", "os", "sys", "layer", "loss", "metric", "model", "y", "i", "w", "f", "t"),
    *("actual", "expected", "symbolic", "weights", "point", "dtype", "masked", "path"),
    *dir(builtins),
}

_MASKED = """\
def masked(x, mask):
    dtype = keras.backend.standardize_dtype(x.dtype)
    return keras.layers.Lambda(lambda p: p[0], mask=lambda p, _: p[1], dtype=dtype)([x, mask])"""

_WEIGHTS = """\
for i, w in enumerate({weights}):
    w.assign(np.sin(np.arange(np.prod(w.shape)) ** 2 + i + 1).reshape(w.shape) / 2)"""


@dataclass(frozen=True)
class Statement:
    """Some statements. `stage` names what they do, and so where a failure happened."""

    stage: str
    code: str


@dataclass(frozen=True)
class Script:
    """Steps to run with `keras` and `np` imported, and the variables to report afterwards."""

    statements: tuple[Statement, ...]
    returns: tuple[str, ...] = ()
    # Whether JAX may run it inside one trace, which is many times cheaper than op by op.
    traceable: bool = True

    @property
    def text(self) -> str:
        return "\n".join(step.code for step in self.statements)

    def through(self, stage: str) -> "Script":
        """Return the script up to the last step of `stage`."""
        ends = [index + 1 for index, step in enumerate(self.statements) if step.stage == stage]
        return Script(
            self.statements[: max(ends, default=len(self.statements))], (), self.traceable
        )

    def returning(self, *names: str) -> "Script":
        return Script(self.statements, names, self.traceable)

    def without(self, *stages: str) -> "Script":
        steps = tuple(step for step in self.statements if step.stage not in stages)
        return Script(steps, self.returns, self.traceable)


@dataclass(frozen=True)
class Named(Tensor):
    """A tensor that the script already has, as the expression `code`."""

    code: str = ""


def named(tensor: Tensor, code: str) -> Named:
    return Named(**{f.name: getattr(tensor, f.name) for f in fields(Tensor)}, code=code)


def literal(value: Any) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return {"nan": "np.nan", "inf": "np.inf", "-inf": "-np.inf"}[str(value)]
    if isinstance(value, complex) and not np.isfinite(value):
        return f"complex({literal(value.real)}, {literal(value.imag)})"
    if isinstance(value, str) and re.fullmatch(r"[ -!#-\[\]-~]*", value):
        return f'"{value}"'
    return ascii(value)


def array_literal(data: Array, dtype: str | None = None) -> str:
    suffix = f', "{dtype}"' if dtype else ""
    if data.dtype.kind not in "UOS" and data.size != 1:
        for name, constant in (("ones", 1), ("zeros", 0)):
            if (data == constant).all():
                return f"np.{name}({data.shape}{suffix})"
    words = [literal(value) for value in literals(data)]
    if dtype:
        words = [word.removesuffix(".0") if word != "-0.0" else word for word in words]
    for size in reversed(data.shape):
        words = [f"[{', '.join(words[i : i + size])}]" for i in range(0, len(words), size or 1)]
    return f"np.array({words[0] if words else '[]'}{suffix})"


def _tensor_literal(tensor: Tensor, address: Address) -> str:
    if tensor.dtype == "string":  # Only TensorFlow has string tensors.
        return array_literal(array(tensor, address))
    return f"keras.ops.convert_to_tensor({array_literal(array(tensor, address), tensor.dtype)})"


def _symbolic_tensor(tensor: Tensor) -> str:
    dtype = "" if tensor.dtype == "float32" else f', "{tensor.dtype}"'
    code = f"keras.KerasTensor({tensor.symbolic_shape}{dtype})"
    return f"masked({code}, {_symbolic_tensor(tensor.keras_mask)})" if tensor.keras_mask else code


def expression(value: Value, symbolic: bool = False) -> str:
    def each(items: Iterable[Value]) -> str:
        return ", ".join(expression(item, symbolic) for item in items)

    match value:
        case Tensor() if symbolic:
            return _symbolic_tensor(value)
        case Tensor():
            code = value.code if isinstance(value, Named) else _tensor_literal(value, ())
            return f"masked({code}, {expression(value.keras_mask)})" if value.keras_mask else code
        case Function(name):
            return name
        case Object(name, init):
            return f"{name}({', '.join(f'{k}={expression(v)}' for k, v in init.items())})"
        case tuple():
            return f"({each(value)}{',' if len(value) == 1 else ''})"
        case list():
            return f"[{each(value)}]"
        case dict():
            items = (f"{literal(key)}: {expression(v, symbolic)}" for key, v in value.items())
            return f"{{{', '.join(items)}}}"
    return literal(value)


class Writer:
    """Builds a script for one case. It starts with the imports, the settings and the tensors.

    `case` is the given case with each tensor `Named`. The methods take a variant of it where an
    oracle needs one.
    """

    def __init__(self, case: Case, api: Api) -> None:
        self.api = api
        self.statements: list[Statement] = []
        self.instance = api.name if api.kind == "function" else api.kind
        modules = _user_modules(case)
        self._taken = _RESERVED | {module.partition(".")[0] for module in modules}
        for module in modules:
            self.add("setup", f"import {module}")
        for setting, value in case.settings.items():
            self.add("setup", f"keras.config.set_{setting}({literal(value)})")
        if any(tensor.keras_mask for tensor in tensors(case).values()):
            self.add("setup", _MASKED)
        self.case: Case = map_tensors(case, self._define)

    def _define(self, address: Address, tensor: Tensor) -> Named:
        keys = address[2:] if address[0] == "then" else address[1:]
        stem = re.sub(r"\W", "_", "_".join(map(str, keys)), flags=re.ASCII)
        name, count = stem.replace("keras_mask", "mask"), 1
        while name in self._taken or keyword.iskeyword(name):
            count += 1
            name = f"{stem}_{count}"
        self._taken.add(name)
        self.add("setup", f"{name} = {_tensor_literal(tensor, address)}")
        return named(tensor, name)

    def add(self, stage: str, code: str) -> None:
        self.statements.append(Statement(stage, code))

    @contextmanager
    def as_stage(self, stage: str) -> Iterator[None]:
        """File the steps that are written inside the block under `stage`."""
        start = len(self.statements)
        yield
        self.statements[start:] = [Statement(stage, step.code) for step in self.statements[start:]]

    def script(self, *returns: str, traceable: bool = True) -> Script:
        return Script(
            tuple(self.statements), returns, traceable and "adapt" not in self.case.prepare
        )

    @property
    def has_symbolic_call(self) -> bool:
        """Keras promises a symbolic call for layers, ops and activations, given a tensor."""
        promised = self.api.kind == "layer" or self.api.family in ("ops", "activations")
        return promised and bool(tensors(self.case.call))

    def arguments(self, call: Arguments, symbolic: bool = False) -> str:
        """Write leading required arguments by position, as people do, and the rest by name."""
        words, left = [], dict(call)
        has_variadic = any(p.variadic and p.name in call for p in self.api.call)
        for parameter in self.api.call:
            positional = parameter.required or has_variadic
            if parameter.name not in left or parameter.keyword_only or not positional:
                break
            value = left.pop(parameter.name)
            words += [expression(x, symbolic) for x in (value if parameter.variadic else [value])]
        words += [f"{name}={expression(value, symbolic)}" for name, value in left.items()]
        return ", ".join(words)

    def call(self, call: Arguments, instance: str = "", symbolic: bool = False) -> str:
        """Return the expression for one call. A metric gives its result after the update."""
        return f"{instance or self.instance}({self.arguments(call, symbolic)})"

    def construct(self, case: Case | None = None, instance: str = "", adapted: bool = True) -> None:
        case, instance = case or self.case, instance or self.instance
        if self.api.kind != "function":
            self.add("init", f"{instance} = {expression(Object(case.target, case.init))}")
        for index, link in enumerate(case.chain, start=2):
            self.add("init", f"{instance}{index} = {expression(link)}")
        if adapted:
            self.adapt(instance)

    def adapt(self, instance: str = "") -> None:
        if (data := self.case.prepare.get("adapt")) is not None:
            self.add("init", f"{instance or self.instance}.adapt({expression(data)})")

    def forward(self, call: Arguments, instance: str = "", symbolic: bool = False) -> str:
        """Return the expression for one call followed by the case's chain."""
        code = self.call(call, instance, symbolic)
        for index in range(len(self.case.chain)):
            code = f"{instance or self.instance}{index + 2}({code})"
        return code

    def trainable_weights(self, instance: str = "") -> str:
        instance = instance or self.instance
        layers = [instance, *(f"{instance}{i + 2}" for i in range(len(self.case.chain)))]
        return " + ".join(f"{layer}.trainable_weights" for layer in layers)

    def set_weights(self, instance: str = "") -> None:
        if self.api.kind == "layer":
            self.add("weights", _WEIGHTS.format(weights=self.trainable_weights(instance)))
        if mode := self.case.prepare.get("quantize"):
            self.add("prepare", f"{instance or self.instance}.quantize({literal(mode)})")

    def build(self, case: Case | None = None, instance: str = "") -> None:
        """Make a layer's weights by a symbolic call, then give them the format's values."""
        if self.api.kind == "layer" and self.has_symbolic_call:
            self.add("symbolic", self.forward((case or self.case).call, instance, symbolic=True))
            self.set_weights(instance)

    def run(
        self, result: str, case: Case | None = None, instance: str = "", stage: str = "call"
    ) -> None:
        """Make all of the case's calls, and leave what they return in the variable `result`."""
        calls = [self.forward(call, instance) for call in (case or self.case).calls]
        if self.api.kind == "metric":  # Its one result is that after the last update.
            for call in (case or self.case).calls[:-1]:
                self.add(stage, f"{instance or self.instance}.update_state({self.arguments(call)})")
            calls = calls[-1:]
        self.add(stage, f"{result} = {one_or_list(calls)}")


def one_or_list(expressions: list[str]) -> str:
    return expressions[0] if len(expressions) == 1 else f"[{', '.join(expressions)}]"


def _user_modules(case: Case) -> list[str]:
    names = [v.name for _, v in walk(case) if isinstance(v, Function | Object)] + [case.target]
    return sorted({name.rpartition(".")[0] for name in names if not name.startswith("keras.")})


def render(case: Case, api: Api) -> Script:
    """What a case does: construct, call symbolically, set the weights, call for real."""
    writer = Writer(case, api)
    writer.construct()
    if writer.has_symbolic_call:
        calls = [writer.forward(call, symbolic=True) for call in writer.case.calls]
        writer.add("symbolic", f"symbolic = {one_or_list(calls)}")
    writer.set_weights()
    writer.run("y")
    return writer.script("symbolic", "y")
