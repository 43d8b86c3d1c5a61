"""Follows chosen functions line by line. That is slow, so only a run that asks for it pays."""

import contextlib
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from types import FrameType
from typing import Any

from corpus.traces import Hint, Trace
from fuzz.executor.protocol import function_number
from fuzz.executor.worker.conditions import Conditions
from fuzz.executor.worker.sources import is_under_test, short_path

# A line in a loop or a helper has said most of what it can after this many times.
_LOOKS_A_LINE = 8

_conditions_in = cache(Conditions)


@cache
def _number(file: str, name: str) -> int | None:
    """A comprehension counts as part of its function."""
    owner = re.sub(r"(\.<locals>)?\.<\w+(comp|expr)>", "", name)
    return function_number(short_path(file), owner) if is_under_test(file) else None


class Watcher:
    def __init__(self, functions: Collection[int]) -> None:
        self._functions = functions
        self._lines: Counter[tuple[int, int]] = Counter()
        self._hints: dict[Hint, None] = {}

    @property
    def trace(self) -> Trace:
        return Trace(frozenset(self._lines), tuple(self._hints))

    def _follow(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        function = _number(code.co_filename, code.co_qualname)
        if function is None or function not in self._functions:
            return None
        self._lines[place := (function, frame.f_lineno or 0)] += 1
        if event == "line" and self._lines[place] <= _LOOKS_A_LINE:
            self._hints |= dict.fromkeys(_conditions_in(code.co_filename).hints(frame))
        return self._follow

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        earlier = sys.gettrace()
        sys.settrace(self._follow if self._functions else earlier)
        try:
            yield
        finally:
            sys.settrace(earlier)
