"""A cached property for values that take a worker's run to compute."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property
from typing import Any, TypeVar

V = TypeVar("V")


class remembered(cached_property[V]):
    """Python 3.11's own holds one lock for all instances, so our threads would run in turns."""

    def __init__(self, compute: Callable[[Any], V]) -> None:
        super().__init__(compute)
        self.lock = nullcontext()
