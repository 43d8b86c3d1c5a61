"""Edges from `sys.monitoring`: the start of a function, and where each of its branches lands."""

import sys
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from kerasfuzz.fuzz.executor.protocol import ORDINAL_BITS, function_number
from kerasfuzz.fuzz.executor.worker.edges import hits, is_traced
from kerasfuzz.fuzz.executor.worker.sources import short_path

# One of the ids that Python sets aside for no debugger, profiler or coverage.py.
_TOOL = 4

_monitoring: Any = vars(sys)["monitoring"]
_events = _monitoring.events
# Each function's first edge, by `id`: hashing code is slow. Holding the code keeps the id its own.
_functions: dict[int, tuple[int, CodeType]] = {}


def _hit(code: CodeType, source: int, destination: int = 0) -> None:
    hits.append(_functions[id(code)][0] + destination // 2)  # An instruction takes two bytes.


def _watch_within(outer: Any, file: str) -> None:
    for code in filter(is_traced, outer.co_consts):
        _functions[id(code)] = function_number(file, code.co_qualname) << ORDINAL_BITS, code
        _monitoring.set_local_events(_TOOL, code, _events.PY_START | _events.BRANCH)
        _watch_within(code, file)


class Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType | None:
        _watch_within(code := super().get_code(fullname), short_path(self.path))
        return code


_monitoring.use_tool_id(_TOOL, "kerasfuzz")
_monitoring.register_callback(_TOOL, _events.PY_START, _hit)
_monitoring.register_callback(_TOOL, _events.BRANCH, _hit)
