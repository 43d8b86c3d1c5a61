"""Runs one try, in a process that does nothing else."""

import ast
import os
import random
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType

import keras
import numpy as np

from kerasfuzz.corpus.api import Site
from kerasfuzz.fuzz.executor import tape
from kerasfuzz.fuzz.executor.attempts import Attempt, Result
from kerasfuzz.fuzz.executor.worker.attempts import promises
from kerasfuzz.fuzz.executor.worker.attempts.finiteness import Located, Locator, LossWatch
from kerasfuzz.fuzz.executor.worker.attempts.sandbox import Sandbox
from kerasfuzz.fuzz.executor.worker.endings import ending_of, is_in_own_file
from kerasfuzz.fuzz.executor.worker.startup import put_package_under_test
from kerasfuzz.minimizer.source.passes import Held

# A smaller array is a setting, such as a list of class weights, and no data.
_FEWEST_ROWS = 2


def _move_in(attempt: Attempt, sandbox: Sandbox) -> Path:
    """Have each usual way to a file lead into the mirror. Return the script's place there."""
    mirror, temporary = sandbox.mirror, sandbox.scratch / "tmp"
    temporary.mkdir()
    (file := mirror.image(attempt.file)).write_text(attempt.source, "utf-8")
    os.chdir(mirror.image(attempt.folder))
    home, cache = (mirror.redirected(str(x)) for x in (Path.home(), attempt.keras_home))
    os.environ.update(HOME=home, USERPROFILE=home, KERAS_HOME=cache, TMPDIR=str(temporary))
    os.environ["MPLBACKEND"] = "agg"
    vars(sys.modules[keras.config.floatx.__module__])["_KERAS_DIR"] = cache
    tempfile.tempdir, sys.dont_write_bytecode = None, True
    sys.argv = [str(file), *map(mirror.redirected, attempt.arguments)]
    sys.path.insert(0, str(file.parent))
    return file


def _seed(seed: int) -> None:
    """Keras draws its default seeds from Python's own generator."""
    random.seed(seed)
    np.random.seed(seed)


def _prepare(attempt: Attempt, scratch: Path) -> None:
    put_package_under_test("keras")
    keras.config.disable_traceback_filtering()
    if attempt.way == "perfect files":
        promises.keep_for_files()
    if attempt.way == "perfect clones":
        promises.keep_for_clones()
    elif attempt.way == "located":
        Locator()
    elif attempt.way == "recorded":
        from kerasfuzz.fuzz.executor.worker.recorder import hooks

        os.environ |= {tape.FOLDER: str(scratch), tape.UNDER_EXAMINATION: "1"}
        hooks.install()


def _arrays(error: BaseException) -> Iterator[Held]:
    for frame, _ in traceback.walk_tb(error.__traceback__):
        for name, x in frame.f_locals.items() if is_in_own_file(frame) else ():
            is_data = isinstance(x, np.ndarray) and x.dtype.kind in "biuf" and x.size
            if is_data and x.ndim and len(x) >= _FEWEST_ROWS:
                is_whole = bool(np.isfinite(x).all() and (x == np.round(x.astype(float))).all())
                limit = max(int(x.max()) + 1, 1) if is_whole else None
                yield Held(frame.f_code.co_name, name, x.shape, x.dtype.name, limit)


def _execute(attempt: Attempt, file: Path, sandbox: Sandbox) -> Result:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__, watch = str(file), LossWatch()
    try:
        sandbox.mirror.redirect_literals(tree := ast.parse(attempt.source, file))
        _seed(attempt.seed)
        # The stack of a crash counts from a frame of such a name.
        start = compile("exec(code, names)", "<script>", "exec")
        exec(
            start, {"__name__": __name__, "code": compile(tree, file, "exec"), "names": vars(main)}
        )
    except Located as located:
        return Result(not_finite=located.args[0])
    except BaseException as error:
        if not isinstance(error, SystemExit) or error.code:
            arrays = tuple(_arrays(error)) if sandbox.read else ()
            return Result(ending_of(error), arrays=arrays, diverged=watch.diverged([]))
    return Result(diverged=watch.diverged(list(vars(main).values())))


def _in_real_files(result: Result, sandbox: Sandbox) -> Result:
    def real(line: Site) -> Site:
        return replace(line, file=line.file.removeprefix(str(sandbox.mirror.root)))

    ending, place = result.ending, result.not_finite
    return replace(
        result,
        ending=ending and replace(ending, line=real(ending.line)),
        diverged=result.diverged and real(result.diverged),
        not_finite=place and replace(place, line=real(place.line)),
    )


def run(attempt: Attempt, scratch: Path) -> Result:
    started, known, sandbox = time.monotonic(), set(sys.modules), Sandbox(scratch)
    file = _move_in(attempt, sandbox)
    _prepare(attempt, sandbox.scratch)
    sandbox.enter()
    return replace(
        _in_real_files(_execute(attempt, file, sandbox), sandbox),
        seconds=time.monotonic() - started,
        read=frozenset(sandbox.read),
        touched=frozenset(sandbox.touched),
        was_refused=sandbox.has_refused,
        tape=tuple(tape.read(sandbox.scratch)),
        modules=tuple(name for name in list(sys.modules) if name not in known),
    )
