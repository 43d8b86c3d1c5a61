"""A campaign's workers on a cluster's worker. No file system is shared, so files come with it."""

import hashlib
import importlib.metadata
import pickle
import platform
import shutil
import tempfile
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corpus.errors import InputError, ToolError
from fuzz.engine.confirmation import Confirmed
from fuzz.engine.pool import TaskLost
from fuzz.engine.tally import tree_cpu_seconds
from fuzz.executor import releases
from fuzz.executor.backends import Backend, checked, require_atheris
from fuzz.executor.catalogs import keras_folder
from fuzz.executor.protocol import Setup
from fuzz.executor.user_code import UserModule
from fuzz.executor.workers import Workers

# A workers that gets no task for this long has lost its client. The longest task takes about a minute.
_IDLE_SECONDS = 300
_OWN_PACKAGES = ("corpus", "fuzz", "minimizer", "triage")


@dataclass(frozen=True)
class Shipment:
    """What a worker needs to take part in the campaign named `run`."""

    run: str
    setup: Setup
    backends: list[str]
    # The user's own code and Keras checkout, by absolute path on the client.
    files: dict[Path, bytes]
    versions: dict[str, str]


def _sources(folders: Iterable[Path]) -> list[Path]:
    return [file for folder in folders for file in sorted(folder.rglob("*.py"))]


def _digest(folders: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, _sources(folders)))).hexdigest()[:8]


def versions(setup: Setup, backends: Sequence[str]) -> dict[str, str]:
    """Return what must be equal on every machine. A checkout has no version, so sources count."""
    distributions = importlib.metadata.packages_distributions()
    packages = {"numpy", *(Backend.parse(each).needs for each in backends)}
    found = {
        package: importlib.metadata.version(distributions[package][0])
        for package in sorted(packages & distributions.keys())
    }
    return found | {
        "python": ".".join(platform.python_version_tuple()[:2]),
        "the source of Keras": _digest([keras_folder(setup)]),
        "the source of kerasfuzz": _digest(Path(__file__).parents[2] / x for x in _OWN_PACKAGES),
    }


def pack(run: str, setup: Setup, backends: Sequence[str]) -> Shipment:
    files = []
    for module in map(UserModule.parse, setup.imports):
        top = module.folder / module.name.partition(".")[0]
        files += _sources([top]) if (top / "__init__.py").exists() else [top.with_suffix(".py")]
    if setup.keras and not releases.is_release(setup.keras):
        setup = replace(setup, keras=str(releases.locate(setup.keras)))
        files += _sources([keras_folder(setup)])
    contents = {file: file.read_bytes() for file in files if file.exists()}
    # A module beside the user travels as a file. Any other must be installed on the worker.
    imports = [
        next((str(file) for file in _files_of(module) if file in contents), module.text)
        for module in map(UserModule.parse, setup.imports)
    ]
    setup = replace(setup, imports=tuple(imports))
    return Shipment(run, setup, list(backends), contents, versions(setup, backends))


def _files_of(module: UserModule) -> list[Path]:
    path = module.folder.joinpath(*module.name.split("."))
    return [path.with_suffix(".py"), path / "__init__.py"]


class _Host:
    def __init__(self, shipment: Shipment) -> None:
        self.run, self.root = shipment.run, Path(tempfile.mkdtemp(prefix="kerasfuzz-"))
        for file, content in shipment.files.items():
            Path(self._local(str(file))).parent.mkdir(parents=True, exist_ok=True)
            Path(self._local(str(file))).write_bytes(content)
        setup = shipment.setup
        keras, imports = setup.keras and self._local(setup.keras), map(self._local, setup.imports)
        self.workers = Workers(
            replace(setup, keras=keras, imports=tuple(imports)), shipment.backends
        )
        self.first_cpu_seconds = tree_cpu_seconds()
        self.idle = threading.Timer(0, lambda: None)

    def _local(self, name: str) -> str:
        return f"{self.root}{name}" if Path(name).is_absolute() else name

    def keep_open(self) -> None:
        with _lock:
            self.idle.cancel()
            self.idle = threading.Timer(_IDLE_SECONDS, close, [self.run])
            self.idle.daemon = True
            self.idle.start()


_hosts: dict[str, _Host] = {}
_lock = threading.Lock()


def unpack(packed: bytes) -> str:
    """Open a workers for a `Shipment`. Return why this worker cannot take part, if so."""
    shipment: Shipment = pickle.loads(packed)
    close(shipment.run)
    host = _hosts[shipment.run] = _Host(shipment)
    host.keep_open()
    try:
        require_atheris()
        own = versions(host.workers.setup, checked(shipment.backends))
    except (InputError, ToolError) as error:
        refusal = str(error)
    else:
        refusal = "; ".join(
            f"{name} is {own.get(name)} there and {wanted} here"
            for name, wanted in shipment.versions.items()
            if own.get(name) != wanted
        )
    if refusal:
        close(shipment.run)
    return refusal


def run(name: str, call: bytes) -> bytes:
    """Run a pickled task. Return its result or its error, and this worker's CPU time so far."""
    if not (host := _hosts.get(name)):
        raise TaskLost("the worker has closed its workers")
    host.keep_open()
    task, arguments = pickle.loads(call)
    try:
        result = task(host.workers, *arguments)
    except Exception as error:
        result = error
    if isinstance(result, Confirmed) and result.repro:  # It must import the client's files.
        result = replace(result, repro=result.repro.replace(str(host.root), ""))
    return pickle.dumps((result, tree_cpu_seconds() - host.first_cpu_seconds))


def close(name: str) -> None:
    if host := _hosts.pop(name, None):
        host.idle.cancel()
        host.workers.close()
        shutil.rmtree(host.root, ignore_errors=True)
