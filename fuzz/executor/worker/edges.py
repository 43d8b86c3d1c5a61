"""Edge coverage: which modules are traced, and where either tracer collects its hits."""

import sys
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.fuzz.executor.worker.sources import is_under_test

# The rest of Keras (trees, tracking, applications) does not depend on a case's arguments.
_KERAS_PACKAGES = (
    *("activations", "backend", "layers", "losses", "metrics", "models", "ops"),
    *("optimizers", "initializers", "regularizers", "constraints", "random", "quantizers"),
    *("trainers", "callbacks", "saving", "legacy.saving", "export", "distribution"),
    *("utils.numerical_utils", "utils.sequence_utils", "utils.summary_utils"),
)

# Appending is the cheapest way to note a hit. The limit keeps an endless loop from filling memory.
hits: deque[int] = deque(maxlen=1 << 22)


def counted() -> Array:
    counts = Counter(hits)
    return np.array([list(counts), list(counts.values())], np.int64)


def is_traced(constant: object) -> bool:
    """Say whether a constant is the code of a function. A comprehension does not count as one."""
    return isinstance(constant, CodeType) and not constant.co_name.endswith(("comp>", "expr>"))


class _Finder(MetaPathFinder):
    def __init__(self, loader: type[SourceFileLoader], packages: Iterable[str]) -> None:
        self.loader, self.prefixes = loader, tuple(f"{package}." for package in packages)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not f"{fullname}.".startswith(self.prefixes):
            return None
        spec = PathFinder.find_spec(fullname, path)
        if spec and spec.origin and spec.origin.endswith(".py") and is_under_test(spec.origin):
            spec.loader = self.loader(fullname, spec.origin)
        return spec


def trace_on_import(loader: type[SourceFileLoader], other_packages: Iterable[str]) -> None:
    packages = [*(f"keras.src.{name}" for name in _KERAS_PACKAGES), *other_packages]
    sys.meta_path.insert(0, _Finder(loader, packages))
