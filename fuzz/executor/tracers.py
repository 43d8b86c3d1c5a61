"""Which tracer gives this machine's workers their edges."""

import importlib.util
import sys

from corpus.errors import ToolError

ATHERIS, MONITORING = "atheris", "sys.monitoring"


def available_tracer() -> str | None:
    if importlib.util.find_spec("atheris"):
        return ATHERIS
    return MONITORING if hasattr(sys, "monitoring") else None


def require_tracer() -> None:
    if not available_tracer():
        raise ToolError(
            "exploring needs atheris (pip install atheris==3.0.0, on Linux x86-64) or "
            "Python 3.12 or later; replay, minimize and issue do not"
        )
