"""Notes the calls into `keras.ops` and the backend that a script makes on real tensors."""

import contextlib
import inspect
import re
import sys
from functools import cache
from types import FrameType

from kerasfuzz.corpus.script import Script
from kerasfuzz.corpus.traces import InnerCall
from kerasfuzz.fuzz.executor.worker import hooks
from kerasfuzz.fuzz.executor.worker.execution import Execution
from kerasfuzz.fuzz.executor.worker.recorder.values import value_of

_MODULE_OF_OPS = re.compile(r".*keras/src/(?:ops|backend/.*)/(numpy|nn|math|image|linalg)\.py")
# A recurrent layer makes the same few again and again.
_MOST_CALLS = 100


@cache
def _module(file: str) -> str:
    return match[1] if (match := _MODULE_OF_OPS.fullmatch(file.replace("\\", "/"))) else ""


def inner_calls(script: Script) -> list[InnerCall]:
    execution, started, ended = Execution(script), dict[FrameType, InnerCall](), list[InnerCall]()

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame in started:
            ended.append(started.pop(frame))
        elif event == "call" and execution.stage == "call" and len(ended) < _MOST_CALLS:
            module, name = _module(frame.f_code.co_filename), frame.f_code.co_qualname
            if module and name.isidentifier() and not name.startswith("_"):
                names, _, _, values = inspect.getargvalues(frame)
                with contextlib.suppress(Exception):  # No case can hold it.
                    started[frame] = InnerCall(
                        module, name, {n: value_of(values[n]) for n in names}
                    )

    hooks.reset()
    sys.setprofile(note)
    with contextlib.suppress(Exception):  # The script is known to fail.
        execution.run_steps()
    sys.setprofile(None)
    return ended
