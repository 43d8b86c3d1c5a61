"""What each backend can do, and what it costs."""

import os
from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar

from kerasfuzz.corpus.script import literal, one_or_list
from kerasfuzz.corpus.values import Tensor

# CUDA's way to name no device. On Windows, an empty value would unset the variable.
NO_GPU = "-1"
OFFICIAL_PLUG_INS = ("openvino", "mlx", "paddle")


class Backend(str):
    """A name such as `torch` or `torch:cuda`. What this class says holds for any plug-in."""

    # A script there counts as this many executions, roughly by the cost of a forward pass.
    cost = 8
    # And one of a model's entry points as this many, since it may compile the model.
    cost_of_an_entry = 48
    # Where one backend is sampled, the cheap ones are chosen most often.
    sampling_weight = 3
    # Whether many people use it, which makes its faults rank higher.
    is_major = False
    # Whether workers run a whole script as one trace, and so probe it without computing.
    runs_in_one_trace = False
    # Whether compiled code takes its variables as arguments, and may not change them.
    is_stateless = False
    # Whether Keras runs models in a graph without jit, and whether plain functions take jit.
    has_graphs = has_jit = False
    # Whether `jit_compile` reads bytecode, which takes seconds and must not be instrumented.
    compiles_bytecode = False
    has_stateless_apply = True
    distributes = False
    # Whether its tensors are NumPy's own arrays, so that most ops convert nothing.
    has_numpy_tensors = False
    # Whether it answers an index that is out of range, since it cannot raise on data.
    clamps_indices = False
    # Whether a tensor takes an attribute, such as its mask.
    has_tensor_attributes = True
    export_formats: tuple[str, ...] = ()

    # The lines that leave in `gradients` those of `f` at `point`.
    backward = ""
    # Where a variable that changes in a call does so inside the graph of the backward pass: the
    # lines that differentiate the expression `{}` twice.
    backward_twice = ""
    # The lines that trace the expression `{}`, as compiling does first, and run nothing.
    tracing = ""
    # An import, and the expression that makes the tensor `{}` sparse or ragged.
    sparse: tuple[str, str] | None = None
    ragged: tuple[str, str] | None = None

    # The variables that keep it off a GPU, and the one that names its device.
    cpu_pins: ClassVar[dict[str, str]] = {}
    _device_variable = ""
    # A line that raises unless the machine has the device.
    _device_check = ""

    def __new__(cls, text: str) -> "Backend":
        return str.__new__(_CLASSES.get(text.partition(":")[0], Backend), text)

    @property
    def name(self) -> str:
        return self.partition(":")[0]

    @property
    def device(self) -> str:
        return self.partition(":")[2]

    @property
    def is_built_in(self) -> bool:
        return self.name in _CLASSES

    @property
    def has_gradients(self) -> bool:
        return bool(self.backward)

    @property
    def takes_a_device(self) -> bool:
        return bool(self._device_check)

    @property
    def is_on_cpu(self) -> bool:
        return self.device in ("", "cpu")

    @property
    def package(self) -> str:
        return self.name if self.is_built_in else f"keras_{self.name}"

    @property
    def needs(self) -> str:
        """The package without which it cannot start."""
        return self.package

    @property
    def install_command(self) -> str:
        return f"pip install {self.needs.replace('_', '-')}"

    @property
    def kernel_choices(self) -> dict[str, str]:
        """The variables without which it would not compute alike on every machine."""
        return {}

    @property
    def environment(self) -> dict[str, str]:
        """The variables that select it."""
        variables = {"KERAS_BACKEND": self.name} | self.kernel_choices
        if not (self.is_built_in or self.name in OFFICIAL_PLUG_INS):
            variables["KERAS_ALLOW_UNOFFICIAL_BACKEND"] = "1"
        if self.name == "openvino":
            variables["CI"] = "true"  # Or importing it sends telemetry.
        if self.device and self._device_variable:
            variables[self._device_variable] = self.device
        return variables

    @property
    def pinned_environment(self) -> dict[str, str]:
        """The variables that select it on the same device of any machine."""
        return self.environment | (self.cpu_pins if self.is_on_cpu else {})

    def compiling(self, jit: bool, inputs: Sequence[Tensor] = ()) -> str:
        """Return an import, and the decorator that compiles a function of `inputs`."""
        raise NotImplementedError

    @property
    def device_check(self) -> str:
        """Code that raises if the device is missing. Every machine has a CPU."""
        if self.is_on_cpu:
            return ""
        names = {"device": literal(self.device), "DEVICE": literal(self.device.upper())}
        return f"import {self.name}\n{self._device_check.format(**names)}"


class Torch(Backend):
    cost, cost_of_an_entry, sampling_weight = 1, 6, 4
    is_major = compiles_bytecode = True
    export_formats = ("onnx", "torch")
    backward = """\
import torch
point = [p.detach().clone().requires_grad_() for p in point]
gradients = torch.autograd.grad(f(*point) + 0 * point[0].sum(), point, materialize_grads=True)"""
    backward_twice = """\
for i in range(2):
    y = [t.sum() for t in keras.tree.flatten({}) if t.requires_grad]
    if y:
        sum(y).backward()"""
    cpu_pins: ClassVar = {"KERAS_TORCH_DEVICE": "cpu"}
    _device_variable, _device_check = "KERAS_TORCH_DEVICE", "torch.zeros(1, device={device})"


class TensorFlow(Backend):
    cost, cost_of_an_entry, sampling_weight = 3, 72, 3
    is_major = has_graphs = has_jit = True
    has_stateless_apply = False
    export_formats = ("tf_saved_model", "onnx")
    backward = """\
import tensorflow as tf
with tf.GradientTape() as t:
    t.watch(point)
    y = f(*point)
gradients = t.gradient(y, point, unconnected_gradients="zero")"""
    tracing = """\
import tensorflow as tf
tf.function(lambda: {}, autograph=False).get_concrete_function()"""
    sparse = "import tensorflow as tf", "tf.sparse.from_dense({})"
    ragged = "import tensorflow as tf", "tf.RaggedTensor.from_tensor({})"
    cpu_pins: ClassVar = {"CUDA_VISIBLE_DEVICES": NO_GPU}
    _device_check = 'assert tensorflow.config.list_physical_devices({DEVICE}), "none is listed"'

    @property
    def kernel_choices(self) -> dict[str, str]:
        return {"TF_ENABLE_ONEDNN_OPTS": os.environ.get("TF_ENABLE_ONEDNN_OPTS", "0")}

    def compiling(self, jit: bool, inputs: Sequence[Tensor] = ()) -> str:
        specs = [f'tf.TensorSpec({x.symbolic_shape}, "{x.dtype}")' for x in inputs]
        signature = f"input_signature=[{one_or_list(specs)}], " if specs else ""
        options = "autograph=False, jit_compile=True" if jit else "autograph=False"
        return f"import tensorflow as tf\n@tf.function({signature}{options})"


class Jax(Backend):
    cost, sampling_weight = 8, 2
    is_major = runs_in_one_trace = is_stateless = has_jit = distributes = clamps_indices = True
    has_tensor_attributes = False
    export_formats = ("tf_saved_model", "onnx")
    backward = "import jax\ngradients = jax.grad(lambda point: f(*point))(point)"
    tracing = "import jax\nwith keras.StatelessScope():\n    jax.eval_shape(lambda: {})"
    sparse = "from jax.experimental.sparse import BCOO", "BCOO.fromdense({})"
    cpu_pins: ClassVar = {"JAX_PLATFORMS": "cpu"}
    _device_variable, _device_check = "JAX_PLATFORM_NAME", "jax.devices({device})"

    def compiling(self, jit: bool, inputs: Sequence[Tensor] = ()) -> str:
        return "import jax\n@jax.jit"


class NumPy(Backend):
    """It computes its neural-network ops with JAX."""

    cost, cost_of_an_entry, sampling_weight = 2, 12, 1
    has_numpy_tensors, has_tensor_attributes = True, False
    cpu_pins = Jax.cpu_pins

    @property
    def needs(self) -> str:
        return JAX.package


# Where any backend will do, the earliest is used.
_CLASSES = {"torch": Torch, "tensorflow": TensorFlow, "jax": Jax, "numpy": NumPy}
BUILT_IN = TORCH, TENSORFLOW, JAX, NUMPY = tuple(map(Backend, _CLASSES))


def by_cost(backends: Iterable[str]) -> list[Backend]:
    order = {name: index for index, name in enumerate(_CLASSES)}
    return sorted(map(Backend, backends), key=lambda x: (order.get(x.name, len(order)), x))


def quickest(backends: Collection[str]) -> Backend:
    """The numpy backend shares much of JAX's behaviour, and mostly needs no compiler for it."""
    first = by_cost(backends)[0]
    return NUMPY if first == JAX and NUMPY in backends else first


def enough_to_vote(backends: Collection[str], needed: Collection[str]) -> list[Backend]:
    """JAX costs more than the others together, so it is left out if three can vote without it."""
    others = [x for x in map(Backend, backends) if x in needed or not x.runs_in_one_trace]
    return others if len(others) >= 3 else list(map(Backend, backends))
