"""Python imports this as it starts, since the recording command puts its folder on PYTHONPATH.

The rest of the recorder is imported only once Keras is, and never stays in `sys.modules`: a script
may set variables before its own imports, or have a module named `corpus`.
"""

import importlib
import importlib.util
import sys
from pathlib import Path
from typing import Any

import wrapt

_HERE = Path(__file__).parent
_ROOT = str(_HERE.parents[4])
_hidden: dict[str, Any] = {}


def _swap(modules: dict[str, Any]) -> dict[str, Any]:
    names = [name for name in sys.modules if name.partition(".")[0] in ("corpus", "fuzz")]
    taken = {name: sys.modules.pop(name) for name in names}
    sys.modules.update(modules)
    return taken


def _ours(name: str) -> Any:
    theirs, path = _swap(_hidden), sys.path
    sys.path = [_ROOT, *(each for each in path[1:] if each != _ROOT)]
    try:
        return importlib.import_module(f"fuzz.executor.worker.recorder.{name}")
    finally:
        sys.path = path
        _hidden.update(_swap(theirs))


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
