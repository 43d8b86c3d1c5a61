"""The one run of a script that is as the user's own would be: in plain Python, on their files."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from kerasfuzz.corpus.backends import TENSORFLOW, Backend
from kerasfuzz.fuzz.executor import tape
from kerasfuzz.fuzz.executor.backends import checked, installed_built_ins
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.scripts.script import UserScript
from kerasfuzz.fuzz.recording.running import Recording, run_python


def first_run(workers: Workers, script: UserScript) -> Recording:
    """It runs on the backend that it would choose, unless the command names some."""
    is_chosen = workers.backends != installed_built_ins()
    variables = Backend(workers.backends[0]).environment if is_chosen else {}
    # Left alone, TensorFlow picks its kernels, and so its bugs, otherwise than the workers do.
    variables |= TENSORFLOW.kernel_choices
    variables |= {tape.UNDER_EXAMINATION: "1", "MPLBACKEND": "agg"}
    options: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with tempfile.TemporaryDirectory(prefix="kerasfuzz-") as folder:
        file = script.path.resolve()
        if script.is_a_notebook:
            paths = filter(None, [str(script.folder), os.environ.get("PYTHONPATH")])
            file, variables["PYTHONPATH"] = Path(folder, f"{file.stem}.py"), os.pathsep.join(paths)
            file.write_text(script.source, "utf-8")
        words, keras = [str(file), *script.arguments], workers.setup.keras
        recording = run_python(words, variables, keras, cwd=script.folder, **options)
    if recording.backend not in {"", *(Backend(each).name for each in workers.backends)}:
        workers.backends += checked([recording.backend])
    return recording
