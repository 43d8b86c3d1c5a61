"""Says where a user's script stands, and in whose code the exception that ended it arose."""

import linecache
import re
import sysconfig
import traceback
from collections.abc import Iterable
from types import FrameType

from kerasfuzz.corpus.api import RAISE, Site
from kerasfuzz.fuzz.executor.tape import Ending, Origin
from kerasfuzz.fuzz.executor.user_code import is_a_test
from kerasfuzz.fuzz.executor.worker.errors import describe, root_of
from kerasfuzz.fuzz.executor.worker.sources import is_under_test

_MACHINERY = ("keras", "kerasfuzz", "wrapt", "jax", "tensorflow", "torch")
# TensorFlow runs a copy of the user's function, from a file of such a name.
_CONVERTED = "__autograph_generated"
_FOREIGN = re.compile(
    rf"^(<|{re.escape(sysconfig.get_path('stdlib'))})|[/\\](site|dist)-packages[/\\]|{_CONVERTED}"
)


def is_the_users(frame: FrameType) -> bool:
    """Keras's own tests use it as anyone does."""
    module = str(frame.f_globals.get("__name__"))
    return module.partition(".")[0] not in _MACHINERY or is_a_test(module)


def _is_own(file: str) -> bool:
    return not _FOREIGN.search(file) and bool(linecache.getlines(file))


def is_in_own_file(frame: FrameType) -> bool:
    return is_the_users(frame) and _is_own(frame.f_code.co_filename)


def users_line(innermost_first: Iterable[tuple[FrameType, int]]) -> Site:
    """Prefer the user's own files to the libraries that they have installed."""
    places = [(frame.f_code, line) for frame, line in innermost_first if is_the_users(frame)]
    own = [place for place in places if _is_own(place[0].co_filename)]
    for code, line in own or places:
        file = code.co_filename
        return Site(file, line, code.co_qualname, linecache.getline(file, line).strip())
    return Site("", 0, "")


def _origin(innermost_first: list[tuple[FrameType, int]]) -> Origin:
    for depth, (frame, line) in enumerate(innermost_first):
        file = frame.f_code.co_filename
        if is_under_test(file):
            is_raised = linecache.getline(file, line).lstrip().startswith(RAISE)
            return "backend" if depth else "refusal" if is_raised else "accident"
        if is_in_own_file(frame) or _CONVERTED in file:
            break
    return "script"


def _classes(innermost_first: list[tuple[FrameType, int]]) -> tuple[str, ...]:
    owners = (x.f_locals.get("self") for x, _ in innermost_first if not is_the_users(x))
    kinds = (kind for owner in owners for kind in type(owner).__mro__[:2])
    return tuple(dict.fromkeys(x.__name__ for x in kinds if x.__module__.startswith("keras.")))


def _walked(error: BaseException) -> list[tuple[FrameType, int]]:
    """Return its frames, the innermost first, less those of our own wrappers."""
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    return [x for x in frames if not str(x[0].f_globals.get("__name__")).startswith("kerasfuzz.")]


def ending_of(error: BaseException) -> Ending:
    frames = _walked(root_of(error)) + _walked(error)
    line = users_line(frames)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        line = Site(error.filename, error.lineno, "<module>", (error.text or "").strip())
    described = describe(error, "script", is_whole=True)
    return Ending(described, line, _origin(frames), _classes(frames))
