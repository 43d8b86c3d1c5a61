"""Whose call it is, and which of the user's lines led to it."""

import itertools
import linecache
import os
import sysconfig
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from types import FrameType
from typing import Any

from corpus.api import Site
from fuzz.executor import tape
from fuzz.executor.user_code import is_a_test
from fuzz.executor.worker.errors import describe

_MACHINERY = ("keras", "fuzz", "wrapt", "jax", "tensorflow", "torch")
_INSTALLED = tuple({"<", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib"))})
_serials = itertools.count()


def new_serial() -> tuple[int, int]:
    return os.getpid(), next(_serials)


def is_the_users(frame: FrameType) -> bool:
    """Keras's own tests use it as anyone does."""
    module = str(frame.f_globals.get("__name__"))
    return module.partition(".")[0] not in _MACHINERY or is_a_test(module)


def _is_own(file: str) -> bool:
    is_generated = "__autograph_generated" in file or not linecache.getlines(file)
    return not (is_generated or file.startswith(_INSTALLED))


def _users_line(innermost_first: Iterable[tuple[FrameType, int]]) -> Site:
    """Prefer the user's own files to the libraries that they have installed."""
    places = [(frame.f_code, line) for frame, line in innermost_first if is_the_users(frame)]
    own = [place for place in places if _is_own(place[0].co_filename)]
    for code, line in own or places:
        file = code.co_filename
        return Site(file, line, code.co_qualname, linecache.getline(file, line).strip())
    return Site("", 0, "")


@dataclass(frozen=True)
class Invocation:
    # The object, or None for a function.
    instance: Any
    function: Callable[..., Any]
    # The method's name in its class.
    method: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    caller: FrameType
    serial: tuple[int, int] = field(default_factory=new_serial)

    @cached_property
    def line(self) -> Site:
        return _users_line(traceback.walk_stack(self.caller))


def note_ending(error: BaseException) -> None:
    line = _users_line(reversed(list(traceback.walk_tb(error.__traceback__))))
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        line = Site(error.filename, error.lineno, "<module>", (error.text or "").strip())
    tape.write(tape.Ending(describe(error, "script", is_whole=True), line))
