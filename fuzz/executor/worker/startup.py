"""Imports Keras and a backend, once for all of a fork server's children."""

import importlib
import importlib.metadata
import importlib.util
import platform
import socket
import sys
import warnings
from pathlib import Path
from typing import Any, NoReturn

from packaging.version import Version

from kerasfuzz.corpus.backends import BUILT_IN, Backend
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.executor.protocol import Handshake, Setup
from kerasfuzz.fuzz.executor.tracers import ATHERIS, available_tracer
from kerasfuzz.fuzz.executor.user_code import UserModule
from kerasfuzz.fuzz.executor.worker import edges, private
from kerasfuzz.fuzz.executor.worker.sources import put_under_test

# Before it, a mask is kept in an attribute, which NumPy's arrays and today's JAX tracers refuse.
_FIRST_WITH_A_MASK_STORE = (3, 6)


def _offline(*args: Any, **kwargs: Any) -> NoReturn:
    raise OSError("kerasfuzz workers open no network connections")


def go_offline() -> None:
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _offline)
    socket.getaddrinfo = _offline


def put_package_under_test(name: str) -> None:
    spec = importlib.util.find_spec(name)
    for location in (spec.submodule_search_locations or [str(spec.origin)]) if spec else ():
        put_under_test(location)


def measure_lines(folder: str) -> Any:
    import coverage

    data_file = Path(folder, ".coverage")
    measurer = coverage.Coverage(
        data_file, data_suffix=True, branch=True, config_file=False, include="*/keras/src/*"
    )
    measurer.start()
    return measurer


def preload(setup: Setup) -> None:
    """Keras loads TensorFlow lazily, on every backend, and that would cost each child seconds."""
    if setup.preloads and importlib.util.find_spec("tensorflow"):
        importlib.import_module("tensorflow")


def preload_all_but_keras(setup: Setup, backend: Backend) -> None:
    """Import the backend, and what Keras imports on every backend. A plug-in needs Keras first."""
    own = [backend.package] if backend.name in BUILT_IN else []
    modules: dict[str, Any] = sys.modules
    modules["keras"] = None  # Or TensorFlow would import the installed one.
    for name in filter(importlib.util.find_spec, (*own, "jax", "scipy", "pandas", "h5py")):
        importlib.import_module(name)
    preload(setup)
    del modules["keras"]


def start(setup: Setup, backend: Backend) -> Handshake:
    warnings.simplefilter("ignore")
    go_offline()
    modules = [UserModule.parse(text) for text in setup.imports]
    # Last, so that a user's folder cannot shadow Keras or us.
    sys.path.extend(str(module.folder) for module in modules)
    others = [module.package for module in modules]
    others += [] if backend.name in BUILT_IN else [backend.package]
    for package in ("keras", *others):
        put_package_under_test(package)
    tracer = available_tracer() if setup.traces_edges else None
    if tracer:
        module = "atheris_tracer" if tracer == ATHERIS else "monitoring_tracer"
        loader = importlib.import_module(f"{__package__}.{module}").Loader
        edges.trace_on_import(loader, [*others, *setup.traced_modules])

    import keras

    from kerasfuzz.fuzz.executor.worker import hooks

    preload(setup)
    hooks.install()
    if tracer:
        hooks.remember_signatures()
    _check_device(backend)
    versions = {"python": platform.python_version(), "keras": keras.__version__}
    for package in ("numpy", backend.package):
        versions[package] = str(getattr(importlib.import_module(package), "__version__", "unknown"))
    for package in set(others) - {module.package for module in modules if module.file}:
        for distribution in importlib.metadata.packages_distributions().get(package, ()):
            versions[package] = importlib.metadata.version(distribution)
    has_mask_store = Version(keras.__version__).release >= _FIRST_WITH_A_MASK_STORE
    carries_masks = has_mask_store or backend.has_tensor_attributes
    folder = str(Path(keras.__file__).parent)
    return Handshake(versions, folder, carries_masks, tracer, private.losses())


def _check_device(backend: Backend) -> None:
    try:
        exec(backend.device_check, {})
    except Exception as error:
        reason = str(error).strip().partition("\n")[0][:150] or type(error).__name__
        raise InputError(f"{backend}: this machine has no such device ({reason})") from error
