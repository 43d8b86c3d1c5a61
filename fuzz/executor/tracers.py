"""Which tracer gives this machine's workers their edges."""

import importlib.metadata
import importlib.util
import sys

from kerasfuzz.corpus.errors import ToolError

ATHERIS, MONITORING = "atheris", "sys.monitoring"
# We use its internals, so a release that we have not tried counts as none.
_KNOWN_ATHERIS = {"3.0.0", "3.1.0"}


def available_tracer() -> str | None:
    installed = {each.version for each in importlib.metadata.distributions(name="atheris")}
    if installed & _KNOWN_ATHERIS and importlib.util.find_spec("atheris"):
        return ATHERIS
    return MONITORING if hasattr(sys, "monitoring") else None


def require_tracer() -> None:
    if not available_tracer():
        raise ToolError(
            "exploring needs atheris (pip install atheris==3.0.0, on Linux x86-64) or "
            "Python 3.12 or later; replay, minimize and issue do not"
        )
