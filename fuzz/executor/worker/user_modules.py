"""Imports the user's modules, in each child: a server that had run their code could not fork."""

import importlib
import pkgutil
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import keras

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.executor.user_code import UserModule, is_public, nearest_first
from kerasfuzz.fuzz.executor.worker import hooks

imported: list[ModuleType] = []
# By name: why a module inside one of the user's packages cannot be imported.
unimportable: dict[str, str] = {}
# By top-level package: the settings that importing it has changed.
_settings: dict[str, dict[str, Any]] = {}


def _current_settings() -> dict[str, Any]:
    found = {n: getattr(keras.config, n)() for n in ("floatx", "image_data_format", "epsilon")}
    return found | {"dtype_policy": hooks.dtype_policy()}


def _import(module: UserModule) -> ModuleType:
    try:
        found = importlib.import_module(module.name)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot import {module.text}: {type(error).__name__}: {error}") from error
    if module.file and Path(found.__file__ or "").resolve() != module.file:
        raise InputError(f"cannot import {module.text}: the name {module.name} is taken; rename it")
    return found


def _public_parts(package: ModuleType) -> Iterator[ModuleType]:
    for found in pkgutil.iter_modules(vars(package).get("__path__", ()), f"{package.__name__}."):
        if not is_public(found.name):
            continue
        try:
            module = importlib.import_module(found.name)
        except (Exception, SystemExit) as error:
            unimportable[found.name] = f"{type(error).__name__}: {error}"
        else:
            yield module
            yield from _public_parts(module)


def import_all(modules: Iterable[UserModule]) -> None:
    for module in modules:
        hooks.reset()
        before = _current_settings()
        imported.append(found := _import(module))
        imported.extend(sorted(_public_parts(found), key=lambda x: nearest_first(x.__name__)))
        changed = {n: value for n, value in _current_settings().items() if value != before[n]}
        _settings.setdefault(module.package, {}).update(changed)


def repeat_settings(statement: str) -> None:
    """If it imports one of them, set what the first import did: every script starts afresh."""
    package = re.split(r"[. ]", statement.removeprefix("import "))[0]
    for name, value in _settings.get(package, {}).items():
        getattr(keras.config, f"set_{name}")(value)
