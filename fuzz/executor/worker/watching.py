"""Follows functions line by line. That is slow, so only a run that asks for it pays."""

import contextlib
import re
import sys
import traceback
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from types import CodeType, FrameType
from typing import Any

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.traces import Entered, Hint, Trace
from kerasfuzz.fuzz.executor.protocol import function_number
from kerasfuzz.fuzz.executor.worker.conditions import Conditions
from kerasfuzz.fuzz.executor.worker.sources import is_under_test, short_path

# A line in a loop or a helper has said most of what it can after this many times.
_LOOKS_PER_LINE = 8

_conditions_in = cache(Conditions)


@cache
def _number(file: str, name: str) -> int | None:
    """A comprehension counts as part of its function."""
    owner = re.sub(r"(\.<locals>)?\.<\w+(comp|expr)>", "", name)
    return function_number(short_path(file), owner) if is_under_test(file) else None


def _number_of(code: CodeType) -> int | None:
    return _number(code.co_filename, code.co_qualname)


def _entered(frame: FrameType) -> Entered:
    code, stack = frame.f_code, traceback.walk_stack(frame)
    callers = [_number_of(each.f_code) for each, _ in stack][1:]
    site = Site(short_path(code.co_filename), code.co_firstlineno, code.co_qualname)
    return Entered(site, tuple(filter(None, callers)))


class Watcher:
    """It collects hints in `functions`. With None it follows every function, and collects none."""

    def __init__(self, functions: Collection[int] | None) -> None:
        self._functions = functions
        self._lines: Counter[tuple[int, int]] = Counter()
        self._hints: dict[Hint, None] = {}
        self._entered: dict[int, Entered] = {}

    @property
    def trace(self) -> Trace:
        return Trace(frozenset(self._lines), tuple(self._hints), self._entered)

    def _enter(self, frame: FrameType, event: str, _: object) -> Any:
        function = _number_of(frame.f_code)
        if function is None or not (self._functions is None or function in self._functions):
            return None
        if function not in self._entered:
            self._entered[function] = _entered(frame)

        def follow(frame: FrameType, event: str, _: object) -> Any:
            self._lines[place := (function, frame.f_lineno or 0)] += 1
            if event == "line" and self._lines[place] <= _LOOKS_PER_LINE:
                self._hints |= dict.fromkeys(_conditions_in(frame.f_code.co_filename).hints(frame))
            return follow

        def note(frame: FrameType, event: str, _: object) -> Any:
            self._lines[function, frame.f_lineno or 0] = 1
            return note

        return (follow if self._functions else note)(frame, event, None)

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        earlier = sys.gettrace()
        sys.settrace(self._enter if self._functions or self._functions is None else earlier)
        try:
            yield
        finally:
            sys.settrace(earlier)
