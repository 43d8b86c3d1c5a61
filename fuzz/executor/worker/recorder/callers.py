"""Whose call it is, and which of the user's lines led to it."""

import itertools
import os
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from types import FrameType
from typing import Any

from kerasfuzz.corpus.api import Site
from kerasfuzz.fuzz.executor import tape
from kerasfuzz.fuzz.executor.worker.endings import ending_of, users_line

_serials = itertools.count()


def new_serial() -> tuple[int, int]:
    return os.getpid(), next(_serials)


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
        return users_line(traceback.walk_stack(self.caller))


def note_ending(error: BaseException) -> None:
    tape.write(ending_of(error))
