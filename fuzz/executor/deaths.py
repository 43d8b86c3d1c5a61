"""Reads the cause of a child's death from its exit status and what faulthandler wrote."""

import re
import signal

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.failure import Error
from kerasfuzz.fuzz.executor.messages import OUT_OF_MEMORY
from kerasfuzz.triage.privacy import shortened

_FRAME = re.compile(r'File "(?P<file>[^"]+)", line (?P<line>\d+) in (?P<function>\S+)')
# A script's step is compiled under its stage's name. "<string>" is the worker's own `python -c`.
_STEP = re.compile(r"<(?!string>)\w+>")
# Python 3.14 follows the stack with one of C.
_STACK = re.compile(r"(?<!C stack trace )\(most recent call first")
_DUMP = re.compile(r"Fatal Python error|Stack \(most recent|Timeout \(\d")
# SIGKILL, which Windows does not name. Linux sends it when memory runs out.
_KILLED = -9
_LOG_TAIL = 300


def post_mortem(status: int, log: str, hung_for: float | None, has_outgrown: bool = False) -> Error:
    # Where several threads or moments were written, the script's is the last.
    stack = list(_FRAME.finditer(_STACK.split(log)[-1]))[::-1]
    steps = [index for index, frame in enumerate(stack) if _STEP.fullmatch(frame["file"])]
    stage = stack[steps[0]]["file"].strip("<>") if steps else "call"
    below = stack[steps[0] + 1 :] if steps else []
    named = (frame for frame in below if frame["file"][0] != "<")
    sites = [Site(shortened(f["file"]), int(f["line"]), f["function"]) for f in named]
    ours = tuple(s for s in sites if s.is_in_keras or "/" not in s.file)
    trace = "".join(f'  File "{s.file}", line {s.line}, in {s.function}\n' for s in sites[-12:])
    said = _DUMP.split(log)[0].strip()
    # What is left of a path that is cut could no longer be told for one, and be made anonymous.
    log_tail = re.sub(r"^\S*/", "", said[-_LOG_TAIL:]) if said[_LOG_TAIL:] else said
    if hung_for:
        return Error("Hang", "it gives no answer", stage, ours, traceback=trace)
    if has_outgrown or status == _KILLED or OUT_OF_MEMORY.search(log_tail):
        return Error("MemoryError", "the process was killed, or ran out of memory", stage)
    cause = signal.Signals(-status).name if status < 0 else f"exit status {status}"
    return Error("Crash", f"{cause} {log_tail}".strip(), stage, ours, traceback=trace)
