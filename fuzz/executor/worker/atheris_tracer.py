"""Edges from atheris, and the one place that uses its internals (so its version is pinned).

atheris rewrites bytecode to call `_trace_branch(n)` in each basic block. We choose the numbers, so
that they agree between machines and the rewritten code can be cached.
"""

import hashlib
import marshal
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from filelock import FileLock

from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.corpus.files import cache_folder, write_whole
from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS, function_number
from kerasfuzz.fuzz.executor.worker.edges import hits, is_traced
from kerasfuzz.fuzz.executor.worker.sources import short_path

# Stands for the tracer in cached code, since a module cannot be marshalled.
_PLACEHOLDER = "<kerasfuzz tracer>"
# What, besides its source, decides a module's rewritten code.
_REWRITER = f"{sys.version} {function_number('', 'f')}".encode() + Path(__file__).read_bytes()

_tracer: Any = ModuleType("tracer")
_tracer._trace_branch = hits.append


def _rewritten(code: CodeType, file: str) -> CodeType:
    import atheris

    if code.co_name != "<module>":
        instrumentor = atheris.instrument_bytecode.Instrumentor(code)
        first = function_number(file, code.co_qualname) << ORDINAL_BITS
        edges = {id(each): edge for edge, each in enumerate(instrumentor.instructions, first)}
        generate = instrumentor._generate_trace_branch_invocation

        def numbered(block: Any) -> Any:  # By position: atheris visits blocks in no fixed order.
            instrumentor._get_counter = lambda: instrumentor._get_const(edges[id(block)])
            return generate(block)

        instrumentor._generate_trace_branch_invocation = numbered
        instrumentor.trace_control_flow()
        code = instrumentor.to_code()
    constants: Any = (_PLACEHOLDER if each is atheris else each for each in code.co_consts)
    return code.replace(
        co_consts=tuple(_rewritten(x, file) if is_traced(x) else x for x in constants)
    )


def _linked(code: CodeType, path: str) -> CodeType:
    def live(constant: Any) -> Any:
        if isinstance(constant, CodeType):
            return _linked(constant, path)
        return _tracer if type(constant) is str and constant == _PLACEHOLDER else constant

    return code.replace(co_consts=tuple(map(live, code.co_consts)), co_filename=path)


class Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        source, file = self.get_data(self.path), short_path(self.path)
        key = hashlib.sha256(_REWRITER + file.encode() + source).hexdigest()[:24]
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
