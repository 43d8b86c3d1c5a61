"""The public Python interface of kerasfuzz: `check`, for one line in a test."""

import ast
import inspect
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

__all__ = ["check"]

# Only executions bound the search, so that a slow machine tries the same cases.
_NO_TIME_LIMIT = "365d"


def check(
    subject: Callable[..., object],
    *inputs: Sequence[object] | Mapping[str, object],
    init: Mapping[str, object] | None = None,
    backends: Sequence[str] | None = None,
    accept: Sequence[str] = (),
    executions: int = 300,
    seed: int = 0,
) -> None:
    """Do what `kerasfuzz check` does, in processes of its own.

        def test_gate():
            kerasfuzz.check(Gate, (2, 5, 8), init={"units": 4})

    Args:
        subject: A class or a function that Keras calls, such as a layer or a loss, or a function
            that returns a model. It must be defined at the top level of a file.
        inputs: A shape for each input, batch first, or text as in `--input`, like "2,5:int32".
            An input may be a list or a dict of those. By default, the first usual shape that runs.
        init: The constructor's arguments, each a Python literal.
        backends: By default, all that are installed.
        accept: The properties that the subject breaks on purpose, such as "inference".
        executions: Where fuzzing stops. The example and its close variations are always tried.
        seed: With the same seed and budget, the same cases are tried.

    Raises:
        AssertionError: A property fails. The message holds each minimal repro.
        ValueError: The arguments are wrong, or the example runs on no backend.
        RuntimeError: There is no verdict, and the message says why.
    """
    __tracebackhide__ = True
    words = [_name(subject), *_example(inputs, init or {})]
    for option, given in (("backend", backends or ()), ("accept", accept)):
        words += [f"--{option}={x}" for x in ([given] if isinstance(given, str) else given)]
    words += [
        f"--executions={executions}",
        f"--seed={seed}",
        f"--time={_NO_TIME_LIMIT}",
        "--jobs=1",
    ]
    with TemporaryDirectory(prefix="kerasfuzz-") as out:
        junit = Path(out, "junit.xml")
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__, "check", *words, "--out", out, "--junit", junit],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode == 1 and junit.exists():
            raise AssertionError("\n\n".join(_failures(junit)))
    if done.returncode:
        kind = ValueError if done.returncode == 2 else RuntimeError
        raise kind(done.stderr.strip().removeprefix("error: "))


def _name(subject: object) -> str:
    if not (inspect.isclass(subject) or inspect.isfunction(subject)):
        raise ValueError(f"give the class, {type(subject).__name__}, and its arguments as `init`")
    file = getattr(sys.modules.get(subject.__module__), "__file__", None)
    if not (subject.__qualname__.isidentifier() and file):
        raise ValueError(f"{subject.__name__} must be defined at the top level of a file")
    if subject.__module__.startswith("keras."):
        raise ValueError(f"{subject.__name__} is Keras's own; `kerasfuzz run --target` tests that")
    return f"{file}:{subject.__name__}"


def _example(inputs: Sequence[object], init: Mapping[str, object]) -> Iterator[str]:
    for each in inputs:
        yield f"--input={each if isinstance(each, str | Sequence | dict) else type(each).__name__}"
    for key, value in init.items():
        try:
            ast.literal_eval(repr(value))
        except (ValueError, SyntaxError):
            raise ValueError(f"init[{key!r}] is not a Python literal: {value!r:.80}") from None
        yield f"--init={key}={value!r}"


def _failures(junit: Path) -> Iterator[str]:
    for case in ElementTree.parse(junit).iterfind(".//testcase[failure]"):
        # The folder of that line's file is about to go, and the repro itself follows.
        text = re.sub(r"(?m)^repro: .*\n", "", case.findtext("failure", ""))
        yield f"{case.get('classname')} fails `{case.get('name')}`: {text}"
