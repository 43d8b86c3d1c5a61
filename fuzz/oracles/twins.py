"""Runs a script that computes one result in two ways, as `expected` and `actual`."""

from dataclasses import replace

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Script
from kerasfuzz.fuzz.oracles.precision import beyond_rounding
from kerasfuzz.fuzz.oracles.references import invariant
from kerasfuzz.fuzz.oracles.trial import Trial


def with_expected(trial: Trial) -> Writer:
    """Start a script whose `expected` is the program's own result.

    Workers skip that statement, since the trial already has its result; the repro runs it.
    """
    writer = trial.writer()
    writer.construct()
    writer.build()
    writer.run("expected", stage="expected")
    return writer


def compare_twins(
    trial: Trial,
    backend: str,
    script: Script,
    kind: str,
    how: str,
    *,
    must_run: bool = True,
    values: bool = True,
    way: str = "",
    slack: float = 0.0,
) -> Failure | None:
    """`how` completes "the result ...". An error counts only in a stage of the twin's own."""
    outcome = trial.run(script.without("expected").returning("actual", "expected"), backend)
    if error := outcome.error:
        is_in_twin = error.stage not in ("setup", "init", "symbolic", "weights", "prepare", "call")
        if error.is_death or (must_run and is_in_twin):
            wanted = f"It works {how}, as it does in a plain call."
            return replace(trial.raised(kind, backend, error, script, wanted), way=way)
        return None
    expected = outcome.values.get("expected") or trial.result(backend)
    values = values and not invariant(trial.api)
    actual = outcome.values["actual"]
    if not (found := beyond_rounding(trial, backend, actual, expected, values, slack)):
        return None
    failure = trial.failure(
        kind,
        backend,
        found.symptom,
        actual=f"{how[0].upper()}{how[1:]}: {found.side(found.actual)}",
        expected=f"{found.side(found.expected)}, as the plain call gives.",
        script=script,
        assertion=found.assertion("actual", "expected"),
    )
    return replace(failure, way=way)
