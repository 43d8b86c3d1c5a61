"""The source of a layer or a model that is a class, in the habits that Keras's guides teach."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import indent

from kerasfuzz.corpus.values import Arguments

REGISTERED = "@keras.saving.register_keras_serializable()"
# The attribute that holds a container of sublayers, unless a habit names another.
PLAIN_NAME = "parts"

_OWN_WEIGHTS = [
    "self.kernel = self.add_weight(shape=(input_shape[-1], self.units))",
    'self.bias = self.add_weight(shape=(self.units,), initializer="zeros")',
]
_COUNTER = 'self.updates = self.add_weight(shape=(), initializer="zeros", trainable=False)'
_GRADIENT = """\
@keras.ops.custom_gradient
def unchanged(x):
    def gradient(*args, upstream=None):
        return args[0] if upstream is None else upstream

    return x * 1, gradient"""
_COMPUTE_LOSS = """\
def compute_loss(self, x=None, y=None, y_pred=None, sample_weight=None):
    return super().compute_loss(x, y, y_pred, sample_weight)"""
_TRAIN_STEP = """\
def train_step(self, *arguments):
    if keras.backend.backend() == "jax":
        return super().train_step(*arguments)
    x, y, weight = keras.utils.unpack_x_y_sample_weight(*arguments)
    if keras.backend.backend() == "torch":
        import torch

        self.zero_grad()
        loss = self.compute_loss(x, y, outputs := self(x, training=True), weight)
        self.optimizer.scale_loss(loss).backward()
        with torch.no_grad():
            gradients = [v.value.grad for v in self.trainable_weights]
            self.optimizer.apply_gradients(zip(gradients, self.trainable_weights))
    else:
        import tensorflow as tf

        with tf.GradientTape() as tape:
            outputs = self(x, training=True)
            loss = self.compute_loss(x, y, outputs, weight)
            scaled = self.optimizer.scale_loss(loss)
        gradients = tape.gradient(scaled, self.trainable_weights)
        self.optimizer.apply_gradients(zip(gradients, self.trainable_weights))
    self.metrics[0].update_state(loss, keras.ops.shape(keras.tree.flatten(x)[0])[0])
    return self.compute_metrics(x, y, outputs, weight)"""
_MODES = {"passed": "None", "off": "False", "on": "True"}


def function(name: str, parameters: Iterable[str], lines: Iterable[str]) -> str:
    return f"def {name}({', '.join(parameters)}):\n" + indent("\n".join(lines), "    ")


def class_of(name: str, base: str, methods: Iterable[str]) -> str:
    return f"class {name}({base}):\n" + indent("\n\n".join(methods), "    ")


def _symbolic(name: str, dtype: str) -> str:
    return f"keras.KerasTensor({name}_shape" + (")" if dtype == "float32" else f', "{dtype}")')


def places(names: list[str], habits: Arguments) -> list[str]:
    """Return for each sublayer the attribute that holds it, with any keys."""
    holder = habits.get("name", PLAIN_NAME)
    forms = {
        "list": "{holder}[{index}]",
        "tuple": "{holder}[{index}]",
        "dict": '{holder}["{name}"]',
        "nested": '{holder}["main"][{index}]',
    }
    form = forms.get(habits.get("kept", ""), "{holder}_{index}" if "name" in habits else "{name}")
    found = [form.format(holder=holder, index=i, name=name) for i, name in enumerate(names)]
    return [each.removesuffix("_0") if "name" in habits else each for each in found]


@dataclass(frozen=True)
class Class:
    name: str
    habits: Arguments
    # By name: the expression that makes each sublayer, or the name itself for one that it is given.
    sublayers: dict[str, str]
    inputs: list[str]
    body: list[str]
    # The variable of its first result, and the expression for all that it returns.
    first: str
    result: str
    # Those of its inputs.
    dtypes: list[str]

    @property
    def _given(self) -> list[str]:
        return [name for name, made in self.sublayers.items() if made == name]

    @property
    def _places(self) -> dict[str, str]:
        names = list(self.sublayers)
        return {n: f"self.{at}" for n, at in zip(names, places(names, self.habits), strict=True)}

    @property
    def takes_units(self) -> bool:
        return bool(self.habits.keys() & {"config", "weights"})

    def _members(self) -> list[str]:
        listed = ", ".join(self.sublayers.values())
        keyed = ", ".join(f'"{name}": {made}' for name, made in self.sublayers.items())
        containers = {
            "list": f"[{listed}]",
            "tuple": f"({listed},)",
            "dict": f"{{{keyed}}}",
            "nested": f'{{"main": [{listed}]}}',
        }
        lines = [f"{self._places[name]} = {made}" for name, made in self.sublayers.items()]
        if lines and (kept := self.habits.get("kept")):
            lines = [f"self.{self.habits.get('name', PLAIN_NAME)} = {containers[kept]}"]
        tracker = f'self.tracker = keras.metrics.Mean(name="{self.name.lower()}_mean")'
        return (
            lines + [_COUNTER] * ("counter" in self.habits) + [tracker] * ("metric" in self.habits)
        )

    def _making(self) -> Iterable[str]:
        is_late, units = self.habits.get("made") == "build", ["units"] * self.takes_units
        lines = [f"self.{name} = {name}" for name in units] + ([] if is_late else self._members())
        lines += ["self.supports_masking = True"] * (self.habits.get("mask") == "computed")
        if lines:
            parameters = ["self", *self._given, *units, "**kwargs"]
            yield function("__init__", parameters, ["super().__init__(**kwargs)", *lines])
        lines = (self._members() if is_late else []) + _OWN_WEIGHTS * ("weights" in self.habits)
        if is_late and self.sublayers:
            lines += [f"x = {_symbolic('input', self.dtypes[0])}"]
            lines += [f"x = {place}(x)" for place in self._places.values()]
        if lines:
            yield function("build", ["self", "input_shape"], lines)
        if "shapes" in self.habits:
            inputs = zip(self.inputs, self.dtypes, strict=True)
            lines = [*(f"{name} = {_symbolic(name, dtype)}" for name, dtype in inputs), *self.body]
            yield function("build", ["self", *(f"{name}_shape" for name in self.inputs)], lines)

    def _call(self) -> str:
        habits, lines, first = self.habits, list(self.body), self.first
        masks = {
            "passed": ["mask"],
            "named": [f"{name}_mask" for name in self.inputs],
            "unused": ["padding_mask"],
        }
        options = [f"{name}=None" for name in masks.get(habits.get("mask", ""), ())]
        if habits.keys() & {"training", "counter"}:
            options.append(f"training={_MODES[habits.get('training', 'passed')]}")
        effects = {
            "gradient": f"{first} = unchanged({first})",
            "penalty": f'self.add_loss(keras.ops.mean(keras.ops.cast({first}, "float32") ** 2))',
            "metric": f"self.tracker.update_state({first})",
            "counter": "if training:\n    self.updates.assign_add(1)",
        }
        lines += [line for name, line in effects.items() if name in habits]
        parameters = ["self", *self.inputs, *options, *["**kwargs"] * ("kwargs" in habits)]
        return function("call", parameters, [*lines, f"return {self.result}"])

    def _config(self) -> Iterable[str]:
        saving, given = "keras.saving", self._given
        items = [f'"{x}": {saving}.serialize_keras_object({self._places[x]})' for x in given]
        items += ['"units": self.units'] * (self.habits.get("config") == "own")
        if items:
            config = f"{{**super().get_config(), {', '.join(items)}}}"
            yield function("get_config", ["self"], [f"return {config}"])
        if given:
            made = ", ".join(
                f'"{x}": {saving}.deserialize_keras_object(config["{x}"])' for x in given
            )
            lines = [f"return cls(**{{**config, {made}}})"]
            yield "@classmethod\n" + function("from_config", ["cls", "config"], lines)

    def source(self, is_rebuilt: bool) -> str:
        """A class that `is_rebuilt` from a config is registered, and has what that takes."""
        habits, methods = self.habits, [*self._making(), self._call()]
        if habits.get("mask") == "computed":
            [layer] = self._places.values()
            lines = [f"return {layer}.compute_mask(x, mask)"]
            methods.append(function("compute_mask", ["self", "x", "mask=None"], lines))
        if "output_shape" in habits:
            [layer] = self._places.values()
            shape = f"{layer}.compute_output_shape(input_shape)"
            lines = [f"return {self.result.replace(self.first, shape)}"]
            methods.append(function("compute_output_shape", ["self", "input_shape"], lines))
        methods += self._config() if is_rebuilt else ()
        steps = {"compute_loss": _COMPUTE_LOSS, "train_step": _TRAIN_STEP}
        methods += [source for name, source in steps.items() if name in habits]
        base = "keras.Model" if habits.get("as") == "model" else "keras.Layer"
        source = "\n".join([*[REGISTERED] * is_rebuilt, class_of(self.name, base, methods)])
        return "\n\n".join([*[_GRADIENT] * ("gradient" in habits), source]) + "\n"
