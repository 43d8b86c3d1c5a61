"""Points at a backend's own code for a silent failure, which has no traceback to do so."""

import re
from pathlib import Path

from corpus.api import Site
from corpus.failure import Failure
from triage.signatures import stem


def backend_site(failure: Failure, keras: Path) -> str | None:
    """If one backend alone is at fault, return where it implements the target's namesake."""
    if failure.errors or len(failure.backends) > 1 or len(failure.results) == 1 or failure.category:
        return None
    backend = failure.backends[0].partition(":")[0]
    for file in sorted((keras / "src" / "backend" / backend).rglob("*.py")):
        source = file.read_text("utf-8")
        for match in re.finditer(r"^def ([a-z]\w*)\(", source, re.MULTILINE):
            if stem(f"keras.{match[1]}") == stem(failure.target):
                line = source.count("\n", 0, match.start()) + 1
                return str(Site(file.relative_to(keras.parent).as_posix(), line, match[1]))
    return None
