"""Example calls from docstrings, whose code is run under the recorder."""

import contextlib
import doctest
import json
import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.backends import quickest
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.program import Program
from kerasfuzz.fuzz.executor.environment import environment
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.recording.cases import CaseMaker
from kerasfuzz.fuzz.recording.running import Process, run_python

_FENCED = re.compile(r"^ *```(?:python|py)? *\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
# An example may train for hours. What it has called by then is kept.
_STARTING_SECONDS, _SECONDS_AN_API = 60, 5


def snippets(doc: str) -> list[str]:
    fenced = [dedent(block) for block in _FENCED.findall(doc) if ">>>" not in block]
    with contextlib.suppress(ValueError):  # Its indentation is uneven.
        return fenced + [each.source for each in doctest.DocTestParser().get_examples(doc)]
    return fenced


def documented_cases(
    apis: Iterable[Api], workers: Workers, folders: Iterable[Path] = ()
) -> list[Program]:
    """`folders` hold the user's own modules."""
    if not (examples := {api.name: found for api in apis if (found := snippets(api.doc))}):
        return []

    def wait(process: Process) -> int:
        try:
            seconds = _STARTING_SECONDS + _SECONDS_AN_API * len(examples)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.communicate(json.dumps(examples).encode(), seconds)
        finally:
            process.kill()
        return process.wait()

    with TemporaryDirectory() as scratch:
        variables = environment(workers.setup, quickest(workers.backends), Path(scratch))
        variables["PYTHONPATH"] += "".join(os.pathsep + str(folder) for folder in folders)
        streams = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        arguments = ["-m", "kerasfuzz.fuzz.executor.worker.snippets"]
        recording = run_python(
            arguments, variables, None, wait, cwd=scratch, stdin=subprocess.PIPE, **streams
        )
    maker, cases = CaseMaker(workers.registry, workers.registry.catalog), []
    for entry in recording.histories:
        if entry.program and entry.program.calls and not entry.raised:
            with contextlib.suppress(InputError):
                cases.append(maker.case(entry.program))
    return cases
