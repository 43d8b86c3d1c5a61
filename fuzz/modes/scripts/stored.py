"""Findings whose repro is a script. It is code, so it runs only if it is known to be the user's."""

import hashlib
import re
from pathlib import Path

from kerasfuzz.corpus.files import cache_folder, write_whole
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.scripts.bench import Bench, Side
from kerasfuzz.fuzz.modes.scripts.script import UserScript
from kerasfuzz.fuzz.modes.scripts.survey import could_not_run
from kerasfuzz.triage.report import Report, Result
from kerasfuzz.triage.repro import IN_THE_CHILD, selected_backend
from kerasfuzz.triage.signatures import fingerprint, normalized

TRUST = "--trust-scripts"
UNTRUSTED = f"its script was not reduced here, or has changed since; read it, then give {TRUST}"
# A reduced script takes a second or two, but one that could not be reduced is as the user's was.
_SECONDS = 600.0


def _token(repro: Path) -> Path:
    """It lies outside the folder, so that no folder can vouch for itself."""
    digest = hashlib.sha256(bytes(repro.resolve()) + b"\0" + repro.read_bytes()).hexdigest()
    return cache_folder() / "own-scripts" / digest


def vouch_for(repro: Path) -> None:
    write_whole(_token(repro), "", durable=False)


def is_vouched_for(repro: Path) -> bool:
    return repro.is_file() and _token(repro).exists()


def backend_of(report: Report, text: str) -> str:
    selected = selected_backend(text)
    return next((x for x in report.backends if re.match(rf"{selected}\b", x)), report.backends[0])


def still_fails(workers: Workers, report: Report, repro: Path) -> tuple[bool | None, Result]:
    """Return None for an ending that is neither the finding's nor a good one."""
    script = UserScript.read(repro, (IN_THE_CHILD,) if report.kind == "crash" else ())
    side = Side(backend_of(report, script.source), workers.setup.keras)
    with Bench(workers, script) as bench:
        result = bench.run(script.source, side, seconds=_SECONDS)
    if not result.ending:
        return False, Result(result="The script passes.")
    error, known = result.ending.error, report.results.get(side.backend, Result()).error
    is_same = known and not could_not_run(result) and error.type == known.type
    if is_same and known and report.symptom == "error" and report.kind != "crash":
        is_same = fingerprint(error) == f"{known.type}: {normalized(known.message)}"
    return True if is_same else None, Result.of(error)
