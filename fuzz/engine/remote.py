"""What runs on a Dask worker. No file system is shared, so a campaign's files come with it."""

import hashlib
import importlib.metadata
import pickle
import platform
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.files import write_whole
from kerasfuzz.fuzz.executor import releases
from kerasfuzz.fuzz.executor.backends import checked
from kerasfuzz.fuzz.executor.catalogs import keras_folder
from kerasfuzz.fuzz.executor.cpu import tree_cpu_seconds
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.tracers import available_tracer
from kerasfuzz.fuzz.executor.user_code import UserModule
from kerasfuzz.fuzz.executor.workers import Workers

# A campaign that sends no task for this long has lost its client. A long task takes a minute.
_IDLE_SECONDS = 300
_OWN_PACKAGES = ("corpus", "fuzz", "minimizer", "triage")


@dataclass(frozen=True)
class Shipment:
    """What another machine needs to make its own copy of a `Workers`."""

    setup: Setup
    backends: list[str]
    timeout: float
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
    packages = {"numpy", *(Backend(each).needs for each in backends)}
    found = {
        package: importlib.metadata.version(distributions[package][0])
        for package in sorted(packages & distributions.keys())
    }
    return found | {
        "python": ".".join(platform.python_version_tuple()[:2]),
        "the tracer": str(available_tracer()),
        "the source of Keras": _digest([keras_folder(setup)]),
        "the source of kerasfuzz": _digest(Path(__file__).parents[2] / x for x in _OWN_PACKAGES),
    }


def pack(workers: Workers) -> Shipment:
    setup, backends, files, imports = workers.setup, workers.backends, [], []
    for module in map(UserModule.parse, setup.imports):
        top = module.folder / module.package
        files += _sources([top]) if (top / "__init__.py").exists() else [top.with_suffix(".py")]
        # A module beside the user travels as a file. Any other must be installed on the worker.
        path = module.folder.joinpath(*module.name.split("."))
        own = (x for x in (path.with_suffix(".py"), path / "__init__.py") if x in files)
        imports.append(str(next(filter(Path.exists, own), module.text)))
    if setup.keras and not releases.is_release(setup.keras):
        setup = replace(setup, keras=str(releases.locate(setup.keras)))
        files += _sources([keras_folder(setup)])
    contents = {file: file.read_bytes() for file in files if file.exists()}
    setup = replace(setup, imports=tuple(imports))
    return Shipment(setup, backends, workers.timeout, contents, versions(setup, backends))


class _Campaign:
    def __init__(self, name: str) -> None:
        self.name, self.root = name, Path(tempfile.mkdtemp(prefix="kerasfuzz-"))
        self.handles: list[Workers] = []
        self.first_cpu_seconds = tree_cpu_seconds()
        self.idle = threading.Timer(0, lambda: None)

    def _local(self, name: str) -> str:
        path = Path(name)
        return str(self.root / path.relative_to(path.anchor)) if path.anchor else name

    def unpack(self, shipment: Shipment) -> list[str]:
        """Make its `Workers`, and return how this machine differs from the client."""
        for file, content in shipment.files.items():
            write_whole(Path(self._local(str(file))), content, durable=False)
        setup = shipment.setup
        keras, imports = setup.keras and self._local(setup.keras), map(self._local, setup.imports)
        setup = replace(setup, keras=keras, imports=tuple(imports))
        self.handles.append(Workers(setup, shipment.backends, shipment.timeout))
        own = versions(setup, checked(shipment.backends))
        return [
            f"{name} is {own.get(name)} there and {wanted} here"
            for name, wanted in shipment.versions.items()
            if own.get(name) != wanted
        ]

    def keep_open(self) -> None:
        with _lock:
            self.idle.cancel()
            self.idle = threading.Timer(_IDLE_SECONDS, close, [self.name])
            self.idle.daemon = True
            self.idle.start()


_campaigns: dict[str, _Campaign] = {}
_lock = threading.Lock()


def join(name: str, shipments: bytes) -> str:
    """Take part in the campaign `name`, or return why this machine cannot."""
    close(name)
    campaign = _campaigns[name] = _Campaign(name)
    campaign.keep_open()
    try:
        refusal = "; ".join(x for each in pickle.loads(shipments) for x in campaign.unpack(each))
    except (InputError, ToolError) as error:
        refusal = str(error)
    if refusal:
        close(name)
    return refusal


def handle(name: str, index: int) -> Workers:
    """What a client's `Workers` unpickles to here."""
    return _campaigns[name].handles[index]


def run(name: str, attempt: Callable[[bytes], bytes], call: bytes) -> tuple[bytes, float]:
    """Return a job's answer, and this machine's CPU time so far."""
    campaign = _campaigns[name]
    campaign.keep_open()
    return attempt(call), tree_cpu_seconds() - campaign.first_cpu_seconds


def close(name: str) -> None:
    if campaign := _campaigns.pop(name, None):
        campaign.idle.cancel()
        for workers in campaign.handles:
            workers.close()
        shutil.rmtree(campaign.root, ignore_errors=True)
