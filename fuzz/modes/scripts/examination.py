"""Gathers the evidence on a script, and says what it comes to."""

import contextlib
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.script import listed
from kerasfuzz.fuzz.executor.attempts import NotFinite
from kerasfuzz.fuzz.executor.tape import Ending
from kerasfuzz.fuzz.modes.scripts import cases, divergence
from kerasfuzz.fuzz.modes.scripts.bench import Bench, Side
from kerasfuzz.fuzz.modes.scripts.cases import Found
from kerasfuzz.fuzz.modes.scripts.first_run import first_run
from kerasfuzz.fuzz.modes.scripts.own_classes import fault_of_own_class
from kerasfuzz.fuzz.modes.scripts.rules import Violation, violation_of
from kerasfuzz.fuzz.modes.scripts.script import BadScript
from kerasfuzz.fuzz.modes.scripts.survey import (
    Sighting,
    failing_elsewhere,
    own_side,
    survey,
    with_a_witness,
)
from kerasfuzz.fuzz.recording.running import Recording

# The functions in which Keras rebuilds a model from what it has itself made of it.
_COPYING = ("clone_model", "_unpickle_model")
_NAN = "the loss is not finite"


@dataclass(frozen=True)
class ScriptFinding:
    """A failure that no case repeats, and that nothing shows to be the script's own."""

    sighting: Sighting
    # The user's line, in the script as it was written.
    line: Site
    # What speaks against Keras. With none, it could not be told whose fault it is.
    evidence: tuple[str, ...]
    remarks: tuple[str, ...] = ()
    # The API that a call of the script has shown to be wrong.
    target: str = ""


Verdicts: TypeAlias = list[Found | ScriptFinding]


def named(side: Side, against: Side) -> str:
    if side.keras == against.keras:
        return side.backend
    return f"Keras {side.keras}" if side.keras else "the installed Keras"


def _against_keras(sighting: Sighting) -> Iterator[str]:
    ending, witness = sighting.ending, sighting.witness
    if witness and witness.way == "perfect files":
        yield "It passes if loading gives back what was saved, as Keras promises."
    elif witness and witness.way == "perfect clones":
        yield "It passes if a clone is like its model, as Keras promises."
    elif witness and (sighting.is_a_check or ending.origin != "script"):
        yield f"The same script passes on {named(witness, sighting.side)}."
    if ending.error.type == "Crash":
        yield "It kills the process."
    if ending.origin == "accident":
        yield f"The {ending.error.type} arises in Keras's own code, and not from a `raise`."
    if ending.origin != "script" and any(
        x.function.endswith(_COPYING) for x in ending.error.frames
    ):
        yield "Keras cannot rebuild a model from its own description of it."


def _remarks(sighting: Sighting) -> Iterator[str]:
    if not sighting.repeats:
        yield "It failed in plain Python, but in no try of ours, so it is not reduced."
    if sighting.ending.origin == "refusal" and not sighting.witness:
        yield "Keras raises this error on purpose, so read its message first."


def _recording_of(sighting: Sighting, first: Recording) -> Recording:
    if sighting.side == own_side(sighting.bench, first):
        return first
    side = replace(sighting.side, way="recorded")
    result = sighting.bench.run(sighting.source, side, sighting.seed)
    return Recording.of(1, [*result.tape, sighting.ending])


def _weighed(sighting: Sighting, first: Recording, place: NotFinite | None) -> Verdicts:
    """The call that raises is often not the one at fault, so earlier calls go before any blame."""
    bench, ending, witness = sighting.bench, sighting.ending, sighting.witness
    recording = _recording_of(sighting, first)
    repeated = cases.repeating(sighting, recording)
    if isinstance(repeated, Found):
        return [repeated]
    wrong = cases.wrong_before(sighting, recording)
    if wrong and (not sighting.is_a_check or cases.explains_the_witness(wrong[0], sighting)):
        return [wrong[0]]
    if not wrong and (own := fault_of_own_class(sighting, recording)):
        raise bench.script.fault(own.line, ending.error.headline, own.rule)
    violation: Violation | None = repeated or violation_of(ending, bench.script)
    # Where the script passes elsewhere, it may be Keras that has put it in the wrong.
    is_contradicted = (
        witness and witness.way == "plain" and not cases.is_let_through(violation, witness)
    )
    if violation and not (wrong or is_contradicted):
        raise bench.script.fault(violation.line, ending.error.headline, violation.rule)
    evidence = [*_against_keras(sighting), *map(cases.in_words, wrong[:1])]
    remarks = [*_remarks(sighting), *([f"{divergence.in_words(place)}."] if place else [])]
    if violation:
        evidence, remarks = [], [*evidence, f"Against the script: {violation.rule}.", *remarks]
    target = wrong[0].failure.target if wrong else ""
    return [ScriptFinding(sighting, ending.line, tuple(evidence), tuple(remarks), target)]


def _of_divergence(sighting: Sighting, first: Recording) -> Verdicts:
    script, line = sighting.bench.script, sighting.result.diverged or Site("", 0, "")
    place = divergence.located(sighting)
    words = divergence.in_words(place) if place else "it stays finite when it is run eagerly"
    ran = {x: y for x, y in sighting.results.items() if y.diverged or not y.ending}
    diverging = [named(side, sighting.side) for side, result in ran.items() if result.diverged]
    symptom = _NAN if len(diverging) == len(ran) else f"{_NAN} on {listed(diverging)}"
    # One backend may let 0 / 0 pass. If it alone does not, that speaks against Keras.
    is_usual = 2 * len(diverging) > len(ran)
    if place and (place.what == "the data" or (place.is_own and is_usual)):
        raise script.fault(place.line, symptom, words)
    if not (failing := sighting if sighting.result.ending else divergence.with_a_check(sighting)):
        where = script.where(place.line if place else line)
        raise BadScript(f"{where}: {symptom}: {words} (could not tell whose fault that is)")
    verdicts = _weighed(failing, first, place)
    return [
        replace(each, line=line) if isinstance(each, ScriptFinding) else each for each in verdicts
    ]


def _refuse_what_needs_no_survey(bench: Bench, recording: Recording) -> None:
    script, ending = bench.script, recording.ending
    if recording.entries or recording.status < 0 or (ending and ending.error.frames):
        return
    if ending and (violation := _before_any_call(ending, bench)):
        raise script.fault(violation.line, ending.error.headline, violation.rule)
    if not recording.backend or recording.status > 1:
        how = f"exits with status {recording.status}, and " if recording.status else ""
        hint = "; its arguments go after --" if recording.status and not script.arguments else ""
        raise BadScript(f"{script.path}: {how}makes no Keras call{hint}")


def _before_any_call(ending: Ending, bench: Bench) -> Violation | None:
    if ending.error.type.endswith(("SyntaxError", "IndentationError", "TabError")):
        return Violation(ending.line, "Python cannot read it")
    return violation_of(ending, bench.script)


def _of_its_check(sighting: Sighting, first: Recording) -> Verdicts:
    """An error on one backend can keep a script from the check that it was written to show."""
    checking = (each for each in failing_elsewhere(sighting) if each.is_a_check)
    if sighting.is_after_keras or not (other := next(checking, None)):
        return []
    with contextlib.suppress(BadScript):  # The failure on the user's own backend still stands.
        return _weighed(with_a_witness(other), first, None)
    return []


def examine(bench: Bench) -> Verdicts:
    """Return what Keras does wrong in the script, as cases if any repeats it, or raise `BadScript`.

    An empty list says that the script passes.
    """
    threading.Thread(target=bench.workers.warm_up_for_attempts, daemon=True).start()
    started, recording = time.monotonic(), first_run(bench.workers, bench.script)
    bench.seconds = time.monotonic() - started
    _refuse_what_needs_no_survey(bench, recording)
    sighting = survey(bench, recording)
    if sighting.result.diverged and (not sighting.result.ending or sighting.is_a_check):
        return _of_divergence(sighting, recording)
    if sighting.result.ending:
        own = _weighed(sighting, recording, None)
        return [*_of_its_check(sighting, recording), *own]
    return [*cases.wrong_results(bench.workers, recording)]
