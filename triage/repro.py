"""Writes repro.py around the script that showed a failure, and the same as a pytest test."""

import re
import textwrap
from collections.abc import Iterable, Mapping

from corpus.failure import Failure
from corpus.script import literal

_IMPORTS = """\
try:
    import keras
except ImportError:
    raise SystemExit(3)  # The backend is not installed.
import numpy as np
"""

_IN_A_CHILD = """\
if len(sys.argv) == 1:  # Run in a child, so as to outlive the crash.
    status = subprocess.run([sys.executable, __file__, "child"]).returncode
    sys.exit({0: 0, 1: 0, 3: 3}.get(status, 1))
"""

_UNLESS_REFUSED = """\
keras.config.disable_traceback_filtering()
try:
{body}
except Exception as error:  # A `raise` of Keras's own is the right answer.
    origin = traceback.extract_tb(error.__traceback__)[-1]
    if not (origin.line.startswith("raise") and origin.filename.startswith(keras.__path__[0])):
        raise"""


def repro_text(
    failure: Failure, environment: Mapping[str, str], folders: Iterable[str], patience: float
) -> str:
    """`environment` selects the backend, and `folders` hold the user's modules."""
    steps = failure.repro.script.steps
    setup = [step.code for step in steps if step.stage == "setup"]
    body = [step.code for step in steps if step.stage != "setup"] + [failure.repro.assertion]
    code = "\n".join(filter(None, body))
    modules = ["os"]
    top = [f"os.environ[{literal(name)}] = {literal(value)}" for name, value in environment.items()]
    if paths := [f"sys.path.append({literal(folder)})" for folder in folders]:
        modules, top = [*modules, "sys"], top + paths
    if failure.kind == "crash":
        modules, top = [*modules, "subprocess", "sys"], [_IN_A_CHILD, *top]
    elif failure.label.validity == "invalid":
        modules.append("traceback")
        code = _UNLESS_REFUSED.format(body=textwrap.indent(code, "    "))
    if failure.kind == "hang":
        modules.append("faulthandler")
        setup.append(f"faulthandler.dump_traceback_later({patience:g}, exit=True)")
    lines = [f"import {', '.join(sorted(set(modules)))}", *top, _IMPORTS, *setup, code]
    return "\n".join(lines) + "\n"


def as_pytest(identifier: str, repro: str) -> str:
    """Return the repro as a test. Like Keras's own tests, it runs on whichever backend is set."""
    header, _, body = repro.partition(_IMPORTS)
    modules = [
        name
        for name in ("faulthandler", "sys", "traceback")
        if f"{name}." in body or (name == "sys" and "sys.path" in header)
    ]
    paths = re.findall(r"^sys\.path\.append.*\n", header, re.MULTILINE)
    backend = re.search(r'"KERAS_BACKEND"\] = (".*")', header)
    if "faulthandler" in modules:
        body += "faulthandler.cancel_dump_traceback_later()\n"
    return (
        "".join(f"import {name}\n" for name in modules)
        + "\nimport keras\nimport numpy as np\nimport pytest\n"
        + "".join(paths)
        + "\n\n"
        + (
            f'@pytest.mark.skipif(keras.backend.backend() != {backend[1]}, reason="seen on another backend")\n'
            if backend
            else ""
        )
        + f"def test_{re.sub(r'[^0-9A-Za-z]', '_', identifier)}():\n"
        + textwrap.indent(body.strip("\n"), "    ")
        + "\n"
    ).lstrip("\n")
