"""Caches a Keras's catalog, so that listing targets or refusing a case needs no import of Keras."""

import contextlib
import hashlib
import importlib.util
import pickle
import sys
from collections.abc import Callable
from pathlib import Path

from kerasfuzz.corpus import api
from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.files import cache_folder, write_whole
from kerasfuzz.fuzz.executor import releases
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.tracers import available_tracer
from kerasfuzz.fuzz.targets import methods, models


def keras_folder(setup: Setup) -> Path:
    if setup.keras:
        return releases.locate(setup.keras) / "keras"
    spec = importlib.util.find_spec("keras")
    if not spec or not spec.origin:
        raise ToolError("Keras is not installed: pip install keras")
    return Path(spec.origin).parent


def fingerprint(setup: Setup) -> str:
    """Return text that changes with this Keras's source, and with the numbering of its edges."""
    worker = Path(__file__).parent / "worker"
    files = [
        worker / "signatures.py",
        worker / "roles.py",
        *sorted(worker.glob("*_tracer.py")),
        *(Path(str(module.__file__)) for module in (api, methods)),
        *sorted(Path(models.__path__[0]).glob("*.py")),
    ]
    files += sorted(keras_folder(setup).rglob("*.py"))
    stamps = [(str(file), (stat := file.stat()).st_size, stat.st_mtime_ns) for file in files]
    numbering = available_tracer(), sys.version_info[:2]
    return hashlib.sha256(repr((stamps, numbering)).encode()).hexdigest()[:24]


def cached_catalog(setup: Setup, export: Callable[[], Catalog]) -> Catalog:
    if setup.imports or setup.models:
        return export()
    path = cache_folder() / "catalogs" / fingerprint(setup)
    with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
        cached: Catalog = pickle.loads(path.read_bytes())
        return cached
    catalog = export()
    with contextlib.suppress(ToolError):  # An unusable cache only costs time.
        write_whole(path, pickle.dumps(catalog), durable=False)
    return catalog
