"""Which backends this machine has."""

import importlib.util
import pkgutil
from collections.abc import Iterable

from kerasfuzz.corpus.backends import BUILT_IN, JAX, NUMPY, OFFICIAL_PLUG_INS, TENSORFLOW, Backend
from kerasfuzz.corpus.errors import InputError, ToolError, did_you_mean
from kerasfuzz.fuzz.executor import platforms


def is_installed(backend: Backend) -> bool:
    return backend.name.isidentifier() and importlib.util.find_spec(backend.needs) is not None


def may_fork(backend: str) -> bool:
    """Device drivers do not survive a fork."""
    return Backend(backend).is_on_cpu and platforms.can_fork()


def installed_built_ins() -> list[str]:
    return [each for each in BUILT_IN if is_installed(each)]


def checked(names: Iterable[str]) -> list[str]:
    """Return `names` without repeats, or raise an error that says how to get what is missing."""
    backends = [Backend(name.strip().removesuffix(":")) for name in dict.fromkeys(names)]
    for backend in backends:
        if backend.name not in (*BUILT_IN, *OFFICIAL_PLUG_INS) and not is_installed(backend):
            plug_ins = [m.name[6:] for m in pkgutil.iter_modules() if m.name.startswith("keras_")]
            known = [*BUILT_IN, *OFFICIAL_PLUG_INS, *plug_ins]
            meant = {"tf": TENSORFLOW, "np": NUMPY}.get(backend.name, backend.name)
            hint = did_you_mean(meant, known) or f"; one of {', '.join(BUILT_IN)}, or a plug-in"
            raise InputError(f"unknown backend {backend.name!r}{hint}")
        if not is_installed(backend):
            raise InputError(
                f"the {backend.name} backend is not installed: {backend.install_command}"
            )
        if not (backend.is_on_cpu or backend.takes_a_device):
            raise InputError(f"{backend}: only jax, torch and tensorflow take a device")
    return list(backends)


def chosen_or_installed(names: Iterable[str]) -> list[str]:
    if backends := checked(names) or installed_built_ins():
        return backends
    raise ToolError(f"no Keras backend is installed; for one: {JAX.install_command}")
