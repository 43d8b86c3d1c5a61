"""Edge coverage, and the one place that uses atheris's internals (so its version is pinned).

atheris rewrites bytecode to call `_trace_branch(n)` at each edge. We choose the numbers ourselves,
so that they agree between processes and the rewritten code can be cached, and we collect the hits
in a set, because libFuzzer does not tell what an input reached.
"""

import hashlib
import importlib.abc
import importlib.machinery
import itertools
import marshal
import sys
from collections.abc import Iterable, Sequence
from types import CodeType, ModuleType
from typing import Any

from filelock import FileLock

from corpus.errors import ToolError
from corpus.files import cache_folder, write_whole
from fuzz.executor.protocol import ORDINAL_BITS, function_number
from fuzz.executor.worker.sources import is_under_test, short_path

# The rest of Keras (saving, data adapters, utilities) does not depend on a case's arguments.
_KERAS_PACKAGES = ("activations", "backend", "layers", "losses", "metrics", "models", "ops")
# Stands for the tracer in cached code, since a module cannot be marshalled.
_PLACEHOLDER = "<kerasfuzz tracer>"

hits: set[int] = set()
_tracer: Any = ModuleType("tracer")
_tracer._trace_branch = hits.add


def _rewritten(code: CodeType, file: str) -> CodeType:
    import atheris
    from atheris.instrument_bytecode import Instrumentor

    if code.co_name != "<module>":
        reserve = atheris._reserve_counter
        first = function_number(file, code.co_qualname) << ORDINAL_BITS
        atheris._reserve_counter = itertools.count(first).__next__
        try:
            instrumentor = Instrumentor(code)
            instrumentor.trace_control_flow()
            code = instrumentor.to_code()
        finally:
            atheris._reserve_counter = reserve

    def portable(constant: Any) -> Any:
        if isinstance(constant, CodeType) and not constant.co_name.endswith(("comp>", "expr>")):
            return _rewritten(constant, file)
        return _PLACEHOLDER if constant is atheris else constant

    return code.replace(co_consts=tuple(map(portable, code.co_consts)))


def _linked(code: CodeType, path: str) -> CodeType:
    def live(constant: Any) -> Any:
        if isinstance(constant, CodeType):
            return _linked(constant, path)
        return _tracer if type(constant) is str and constant == _PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(live, code.co_consts)), co_filename=path)


class _Loader(importlib.machinery.SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        source, file = self.get_data(self.path), short_path(self.path)
        key = hashlib.sha256(f"{sys.version}{file}".encode() + source).hexdigest()[:24]
        cached = cache_folder() / "instrumented" / key

        def rewrite() -> bytes:
            return marshal.dumps(_rewritten(compile(source, file, "exec", dont_inherit=True), file))

        try:
            if not cached.exists():
                cached.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(cached.with_suffix(".lock")):  # Servers start together.
                    if not cached.exists():
                        write_whole(cached, rewrite(), durable=False)
            return _linked(marshal.loads(cached.read_bytes()), self.path)
        except (OSError, ToolError, EOFError, ValueError):  # An unusable cache only costs time.
            return _linked(marshal.loads(rewrite()), self.path)


class _Finder(importlib.abc.MetaPathFinder):
    def __init__(self, packages: Iterable[str]) -> None:
        self.prefixes = tuple(f"{package}." for package in packages)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if not f"{fullname}.".startswith(self.prefixes):
            return None
        spec = importlib.machinery.PathFinder.find_spec(fullname, path)
        if spec and spec.origin and spec.origin.endswith(".py") and is_under_test(spec.origin):
            spec.loader = _Loader(fullname, spec.origin)
        return spec


def instrument_on_import(other_packages: Iterable[str]) -> None:
    packages = [*(f"keras.src.{name}" for name in _KERAS_PACKAGES), *other_packages]
    sys.meta_path.insert(0, _Finder(packages))
