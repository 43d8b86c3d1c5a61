"""Points at a backend's own code for a silent failure, which has no traceback to do so."""

import re
from pathlib import Path

from corpus.failure import Failure
from fuzz.executor.backends import Backend
from fuzz.executor.workers import Workers
from triage.signatures import stem


def backend_site(workers: Workers, failure: Failure) -> str | None:
    """If one backend alone is at fault, return where it implements the target's namesake."""
    if failure.errors or len(failure.backends) > 1 or len(failure.results) == 1:
        return None
    backend = failure.backends[0]
    keras = Path(workers.handshake(backend).keras_folder)
    for file in sorted((keras / "src" / "backend" / Backend.parse(backend).name).rglob("*.py")):
        source = file.read_text("utf-8")
        for match in re.finditer(r"^def ([a-z]\w*)\(", source, re.MULTILINE):
            if stem(f"keras.{match[1]}") == stem(failure.target):
                line = source.count("\n", 0, match.start()) + 1
                return f"{file.relative_to(keras.parent).as_posix()}:{line} in {match[1]}"
    return None
