"""Describes an exception by where it came from."""

import linecache
import re
import sys
import traceback

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import OWN_STAGE, Error
from kerasfuzz.fuzz.executor.messages import OUT_OF_MEMORY
from kerasfuzz.fuzz.executor.worker.sources import is_under_test, short_path

_MAX_MESSAGE = 1500
_TRACEBACK_FRAMES = 10
# It only attaches a mask, in whatever stage, and is no part of the program.
_OUR_HELPER = ("<setup>", "masked")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# TensorFlow's errors quote the stack that made the op, which is the worker's own.
_OUR_OWN_STACK = re.compile(
    r"(?s:(Stack trace for op definition|The op is created at).*)"
    r"|\{\{function_node .*?\}\} "
    r"|(Graph execution error:\s+)?Detected at node .*recent call last\):\n(  .*\n|<.*\n|\n)*"
)
_ABSOLUTE_PATH = re.compile(r"(?<![\w.:/])/(?:[\w.+@-]+/)+[\w.+-]+\.py\b")


def _site(file: str, line: int, function: str) -> Site:
    return Site(short_path(file), line, function, linecache.getline(file, line).strip())


def _frames(error: BaseException) -> list[tuple[str, int, str]]:
    walked = traceback.walk_tb(error.__traceback__)
    return [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_qualname) for frame, line in walked
    ]


def root_of(error: BaseException) -> BaseException:
    """Keras often raises a general error that quotes the telling one."""
    inner = error.__context__
    return root_of(inner) if inner and str(inner) and str(inner) in str(error) else error


def describe(error: BaseException, stage: str, is_whole: bool = False) -> Error:
    """Unless the traceback `is_whole` the user's, it counts from the frame of our script."""
    frames, root = _frames(error), root_of(error)
    starts = (i for i, frame in enumerate(frames) if is_whole or frame[0].startswith("<"))
    start = next(starts, 0)  # Reading a result comes after the script.
    stage = OWN_STAGE if any((file, name) == _OUR_HELPER for file, _, name in frames) else stage
    last = [_site(*frame) for frame in frames[-1:] if is_under_test(frame[0])]
    deliberate = any(site.is_a_raise for site in last)
    frames = frames[start:] + [frame for frame in _frames(root) if frame not in frames]
    frames = [frame for frame in frames if not frame[0].startswith("<")]
    ours = tuple(_site(*frame) for frame in frames if is_under_test(frame[0]))
    message = _OUR_OWN_STACK.sub("", _COLOUR.sub("", str(root)))[:_MAX_MESSAGE].strip()
    message = _ABSOLUTE_PATH.sub(lambda match: short_path(match[0]), message)
    shown = [site for site in ours if "traceback_utils" not in site.file][-_TRACEBACK_FRAMES:]
    if frames and not is_under_test(frames[-1][0]):
        shown.append(_site(*frames[-1]))
    lines = [f'  File "{s.file}", line {s.line}, in {s.function}\n    {s.code}\n' for s in shown]
    # Most backends raise a plain RuntimeError for it.
    name = "MemoryError" if OUT_OF_MEMORY.search(message) else type(error).__name__
    trace = f"{''.join(lines)}{name}: {message}"
    version = getattr(sys.modules.get("keras"), "__version__", "")
    return Error(name, message, stage, ours, deliberate, trace, version)
