"""Names of backends, such as `torch`, `torch:cuda` or a plug-in's, and which are installed."""

import importlib.util
import os
import pkgutil
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from kerasfuzz.corpus.errors import InputError, ToolError, did_you_mean
from kerasfuzz.corpus.script import literal
from kerasfuzz.fuzz.executor import platforms

# Cheapest first: where any backend will do, the earliest is used.
BUILT_IN = ("torch", "tensorflow", "jax", "numpy")
_OFFICIAL_PLUG_INS = ("openvino", "mlx", "paddle")
_ONEDNN = "TF_ENABLE_ONEDNN_OPTS"
# CUDA's way to name no device. On Windows, an empty value would unset the variable.
NO_GPU = "-1"
# By package: what keeps it off a GPU.
CPU_PINS = {
    "torch": {"KERAS_TORCH_DEVICE": "cpu"},
    "jax": {"JAX_PLATFORMS": "cpu"},
    "tensorflow": {"CUDA_VISIBLE_DEVICES": NO_GPU},
}
# By backend that takes a device: a line that raises unless the machine has it.
_DEVICE_CHECKS = {
    "torch": "torch.zeros(1, device={device})",
    "jax": "jax.devices({device})",
    "tensorflow": 'assert tensorflow.config.list_physical_devices({DEVICE}), "none is listed"',
}


@dataclass(frozen=True)
class Backend:
    name: str
    device: str = ""

    @classmethod
    def parse(cls, text: str) -> "Backend":
        name, _, device = text.partition(":")
        return cls(name, device)

    def __str__(self) -> str:
        return f"{self.name}:{self.device}" if self.device else self.name

    @property
    def package(self) -> str:
        return self.name if self.name in BUILT_IN else f"keras_{self.name}"

    @property
    def needs(self) -> str:
        """The package without which it cannot start. Keras's numpy backend imports JAX."""
        return "jax" if self.name == "numpy" else self.package

    @property
    def is_installed(self) -> bool:
        return self.name.isidentifier() and importlib.util.find_spec(self.needs) is not None

    @property
    def install_command(self) -> str:
        return f"pip install {self.needs.replace('_', '-')}"

    @property
    def has_gradients(self) -> bool:
        return self.name in ("jax", "torch", "tensorflow")

    @property
    def is_on_cpu(self) -> bool:
        return self.device in ("", "cpu")

    @property
    def may_fork(self) -> bool:
        """Device drivers do not survive a fork."""
        return self.is_on_cpu and platforms.can_fork()

    @property
    def environment(self) -> dict[str, str]:
        """The variables that select it."""
        variables = {"KERAS_BACKEND": self.name}
        if self.name not in (*BUILT_IN, *_OFFICIAL_PLUG_INS):
            variables["KERAS_ALLOW_UNOFFICIAL_BACKEND"] = "1"
        if self.name == "tensorflow":  # Left alone, it picks its kernels, and so its bugs, by CPU.
            variables[_ONEDNN] = os.environ.get(_ONEDNN, "0")
        if self.name == "openvino":
            variables["CI"] = "true"  # Or importing it sends telemetry.
        if self.device and self.name == "torch":
            variables["KERAS_TORCH_DEVICE"] = self.device
        if self.device and self.name == "jax":
            variables["JAX_PLATFORM_NAME"] = self.device
        return variables

    @property
    def pinned_environment(self) -> dict[str, str]:
        """The variables that select it on the same device of any machine."""
        return self.environment | (CPU_PINS.get(self.needs, {}) if self.is_on_cpu else {})

    @property
    def device_check(self) -> str:
        """Code that raises if the device is missing. Every machine has a CPU."""
        if self.is_on_cpu:
            return ""
        names = {"device": literal(self.device), "DEVICE": literal(self.device.upper())}
        return f"import {self.name}\n{_DEVICE_CHECKS[self.name].format(**names)}"


def by_cost(backends: Iterable[str]) -> list[str]:
    order = {name: index for index, name in enumerate(BUILT_IN)}
    return sorted(backends, key=lambda text: (order.get(text.partition(":")[0], len(order)), text))


def quickest(backends: Collection[str]) -> str:
    """The numpy backend shares much of JAX's behaviour, and mostly needs no compiler for it."""
    first = by_cost(backends)[0]
    return "numpy" if first == "jax" and "numpy" in backends else first


def installed_built_ins() -> list[str]:
    return [name for name in BUILT_IN if Backend(name).is_installed]


def checked(names: Iterable[str]) -> list[str]:
    """Return `names` without repeats, or raise an error that says how to get what is missing."""
    backends = [Backend.parse(name.strip()) for name in dict.fromkeys(names)]
    for backend in backends:
        if backend.name not in (*BUILT_IN, *_OFFICIAL_PLUG_INS) and not backend.is_installed:
            plug_ins = [m.name[6:] for m in pkgutil.iter_modules() if m.name.startswith("keras_")]
            known = [*BUILT_IN, *_OFFICIAL_PLUG_INS, *plug_ins]
            meant = {"tf": "tensorflow", "np": "numpy"}.get(backend.name, backend.name)
            hint = did_you_mean(meant, known) or f"; one of {', '.join(BUILT_IN)}, or a plug-in"
            raise InputError(f"unknown backend {backend.name!r}{hint}")
        if not backend.is_installed:
            raise InputError(
                f"the {backend.name} backend is not installed: {backend.install_command}"
            )
        if not (backend.is_on_cpu or backend.name in _DEVICE_CHECKS):
            raise InputError(f"{backend}: only jax, torch and tensorflow take a device")
    return [str(backend) for backend in backends]


def chosen_or_installed(names: Iterable[str]) -> list[str]:
    if backends := checked(names) or installed_built_ins():
        return backends
    raise ToolError(f"no Keras backend is installed; for one: {Backend('jax').install_command}")
