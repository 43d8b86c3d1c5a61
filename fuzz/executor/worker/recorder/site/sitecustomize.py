"""Python imports this as it starts, since the recording command puts its folder on PYTHONPATH.

The rest of the recorder is imported only once Keras is: a script may first set variables.
"""

import importlib
import importlib.util
import sys
from pathlib import Path
from typing import Any

import wrapt

_HERE = Path(__file__).parent


def _ours(name: str) -> Any:
    return importlib.import_module(f"kerasfuzz.fuzz.executor.worker.recorder.{name}")


def _note_ending(kind: Any, error: Any, traceback: Any, shown: Any = sys.excepthook) -> None:
    shown(kind, error, traceback)
    _ours("callers").note_ending(error)


def _run_the_one_that_this_shadows() -> None:
    sys.path[:] = [each for each in sys.path if Path(each) != _HERE]
    this = sys.modules.pop(__name__)
    if importlib.util.find_spec(__name__):
        importlib.import_module(__name__)
    sys.modules.setdefault(__name__, this)


sys.excepthook = _note_ending
wrapt.register_post_import_hook(lambda _: _ours("hooks").install(), "keras")
_run_the_one_that_this_shadows()
