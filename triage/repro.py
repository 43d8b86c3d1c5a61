"""Writes repro.py around the script that showed a failure."""

import re
import sys
import textwrap
from collections.abc import Iterable, Mapping

from kerasfuzz.corpus.api import RAISE
from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.script import Statement, literal
from kerasfuzz.triage.pruning import pruned
from kerasfuzz.triage.wrapping import wrapped

# A script takes the first of these widths at which it has no more than _MAX_LINES.
_WIDTHS = (88, 100, 120, 160)
_MAX_LINES = 24

_IMPORTS = """\
try:
    import keras
except ImportError:
    raise SystemExit(3)  # The backend is not installed.
"""
_NO_DEVICE = "except Exception:\n    raise SystemExit(3)  # This machine has no such device."
_NUMPY = "import numpy as np"
_IMPORT = re.compile(r"import ([\w.]+)( as \w+)?")

# The argument with which the repro of a crash does its work itself.
IN_THE_CHILD = "child"
_IN_A_CHILD = """\
if len(sys.argv) == 1:  # Run in a child, so as to outlive the crash.
    status = subprocess.run([sys.executable, __file__, "child"]).returncode
    sys.exit({0: 0, 1: 0, 3: 3}.get(status, 1))
"""

_UNLESS_REFUSED = f"""\
keras.config.disable_traceback_filtering()
try:
{{body}}
except Exception as error:  # A `raise` of Keras's own is the right answer.
    file, _, _, line = traceback.extract_tb(error.__traceback__)[-1]
    if not (file.startswith(keras.__path__[0]) and line.startswith("{RAISE}")):
        raise"""


def _statements(failure: Failure) -> list[Statement]:
    script, assertion = failure.repro.script, failure.repro.assertion
    if not assertion:  # An error needs nothing to be compared with.
        script = script.without("expected")
    # Keras may come to refuse invalid input while it makes or builds a layer.
    preparing = (
        {"setup"} if failure.repro.allows_refusal else {"setup", "init", "symbolic", "weights"}
    )
    if assertion and failure.program.model_steps:  # It reaches its layers only through the model.
        preparing -= {"weights"}
    whole = [Statement("setup", _NUMPY), *script.statements, Statement("assertion", assertion)]
    return pruned(whole, preparing - {error.stage for error in failure.errors})


def repro_text(
    failure: Failure,
    environment: Mapping[str, str],
    folders: Iterable[str],
    timeout: float,
    device_check: str = "",
) -> str:
    """`environment` selects the backend, and `folders` hold the user's modules.

    `device_check` is code that raises on a machine without the device.
    """
    steps = _statements(failure)
    imports = {step.code: found[1] for step in steps if (found := _IMPORT.fullmatch(step.code))}
    modules = ["os", *(name for name in imports.values() if name in sys.stdlib_module_names)]
    packages = "".join(f"{line}\n" for line, name in imports.items() if name not in modules)
    steps = [step for step in steps if step.code not in imports]
    setup = [step.code for step in steps if step.stage == "setup"]
    code = "\n".join(step.code for step in steps if step.stage != "setup" and step.code)
    if failure.kind != "crash" and failure.repro.allows_refusal and code:
        modules.append("traceback")
        code = _UNLESS_REFUSED.format(body=textwrap.indent(code, "    "))
    if failure.kind == "hang":
        modules.append("faulthandler")
        setup.append(f"faulthandler.dump_traceback_later({timeout:g}, exit=True)")
    header = _header(modules, environment, folders, device_check, failure.kind == "crash")
    header += f"{packages}\n"
    return header + _tidy("\n".join([*setup, code]), _MAX_LINES - header.count("\n")) + "\n"


def _header(
    modules: list[str],
    environment: Mapping[str, str],
    folders: Iterable[str],
    device_check: str,
    is_a_crash: bool,
) -> str:
    top = [f"os.environ[{literal(name)}] = {literal(value)}" for name, value in environment.items()]
    if paths := [f"sys.path.append({literal(folder)})" for folder in folders]:
        modules, top = [*modules, "sys"], top + paths
    if device_check:
        top.append(f"try:\n{textwrap.indent(device_check, '    ')}\n{_NO_DEVICE}")
    if is_a_crash:
        modules, top = [*modules, "subprocess", "sys"], [_IN_A_CHILD, *top]
    return "\n".join([f"import {', '.join(sorted(set(modules)))}", *top, _IMPORTS])


def framed(
    script: str,
    environment: Mapping[str, str],
    folders: Iterable[str],
    device_check: str,
    is_a_crash: bool,
) -> str:
    """Return a user's reduced script as a repro."""
    return f"{_header(['os'], environment, folders, device_check, is_a_crash)}{script}\n"


def _tidy(code: str, room: int) -> str:
    """Wrap `code` into `room` lines. If it cannot fit anyway, as a model cannot, wrap it well."""
    forms = [*(wrapped(code, width) for width in _WIDTHS), code]
    return next((form for form in forms if len(form.splitlines()) <= room), forms[0])


def selected_backend(repro: str) -> str | None:
    selection = re.search(r'"KERAS_BACKEND"\] = "(\w+)"', repro)
    return selection[1] if selection else None


def parts_of(repro: str) -> tuple[list[str], str, str]:
    """Return its standard modules, its settings and its body, which a rewritten script lacks."""
    header, _, body = repro.partition(_IMPORTS)
    imports, _, settings = header.partition("\n")
    settings = settings.partition("\ntry:\n")[0]  # The check of a device would end any importer.
    modules = imports.removeprefix("import ").split(", ")
    return modules, settings.strip(), body.removeprefix(_NUMPY).strip("\n")


def with_refusal_as(body: str, opening: str) -> str:
    """Put a `with` statement in the place of the lines that take a refusal for the right answer."""
    start, _, end = _UNLESS_REFUSED.partition("{body}")
    head, is_there, rest = body.partition(start)
    if not is_there:
        return body
    lines = rest.partition(end[: end.index(":")])[0].splitlines()
    return "\n".join([f"{head}{opening}", *(x for x in lines if "raise AssertionError" not in x)])
