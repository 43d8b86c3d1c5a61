"""Decides which calls are worth an entry on the tape, and writes it."""

from collections import Counter
from typing import Any

import keras

from kerasfuzz.corpus.program import MODEL
from kerasfuzz.fuzz.executor import tape
from kerasfuzz.fuzz.executor.worker.endings import is_the_users
from kerasfuzz.fuzz.executor.worker.recorder import models, objects
from kerasfuzz.fuzz.executor.worker.recorder.callers import Invocation
from kerasfuzz.fuzz.executor.worker.recorder.values import KERAS_NAMES, Inexpressible, training_mode

# A loop repeats itself. These bound the calls of one method of an object, the calls of a function
# on one line, and the objects first called on one line, which in a test's helper all differ.
_MOST_CALLS, _MOST_FUNCTION_CALLS, _MOST_OBJECTS = 2, 16, 200
_on_a_line: Counter[tuple[Any, ...]] = Counter()


def _is_the_users(call: Invocation) -> bool:
    """Keras may do the calling for an object that the user has made."""
    is_a_part = call.instance is not None and not isinstance(call.instance, keras.Model)
    return is_the_users(call.caller) or (
        is_a_part and objects.history_of(call.instance).is_the_users
    )


def _is_within(most: int, *key: Any) -> bool:
    _on_a_line[key] += 1
    return _on_a_line[key] <= most


def is_worth_noting(call: Invocation) -> bool:
    if call.method == "__init__" or not _is_the_users(call):
        return False
    line = call.caller.f_code, call.caller.f_lineno
    if call.instance is None:
        return _is_within(_MOST_FUNCTION_CALLS, call.function, line)
    counts = objects.history_of(call.instance).counts
    if not (counts or _is_within(_MOST_OBJECTS, type(call.instance), line)):
        return False
    counts[key := (call.method, training_mode())] += 1
    return counts[key] <= _MOST_CALLS


def is_of_a_model(call: Invocation) -> bool:
    is_a_method = isinstance(call.instance, keras.Model) and call.method != "__init__"
    return is_a_method or call.function in models.FUNCTIONS


def _entry(call: Invocation, api: str, subject: Any, raised: str, **outcome: Any) -> None:
    backend, is_theirs = keras.config.backend(), _is_the_users(call)
    where = {"line": call.line, "backend": backend, "subject": subject, "call": call.serial}
    tape.write(tape.Entry(api, is_the_users=is_theirs, raised=raised, **where, **outcome))


def _obstacle(error: Exception) -> str:
    return str(error) if isinstance(error, Inexpressible) else f"the recorder met {error!r:.200}"


def _note_as_a_model(call: Invocation, raised: str) -> None:
    subject, program, cuts = call.serial, None, tuple[str, ...]()
    try:
        subject = (lineage := models.lineage_of(call)).serial
        program = models.program_of(call)
        left_out = (*lineage.omissions, *(lineage.graph.omissions if lineage.graph else ()))
        obstacles = tuple(f"left out {each}" for each in dict.fromkeys(left_out))
        cuts = tuple(f"left out {each}" for each in dict.fromkeys(lineage.shortened))
    except Exception as error:
        obstacles = (_obstacle(error),)
    _entry(call, MODEL, subject, raised, program=program, obstacles=obstacles, cuts=cuts)
    if raised and subject != call.serial:
        lineage.steps.pop(call.serial, None)


def _note_as_an_object(call: Invocation, raised: str) -> None:
    member = call.function if call.instance is None else type(call.instance)
    history = None if call.instance is None else objects.history_of(call.instance)
    try:
        outcome = {"program": objects.program_of(call), "obstacles": ()}
    except Exception as error:
        outcome = {"program": None, "obstacles": (_obstacle(error),)}
    api = KERAS_NAMES.get(member, [member.__name__])[0]
    _entry(call, api, history.serial if history else call.serial, raised, **outcome)
    if raised and history:
        history.calls.pop(call.serial, None)


def note(call: Invocation, raised: str = "") -> None:
    """A model of the user's own class is an object as well, which `check` can make and call."""
    is_a_model = is_of_a_model(call)
    is_own_class = not type(call.instance).__module__.startswith(("keras.", "builtins"))
    if not is_a_model or (is_own_class and call.method == "__call__"):
        _note_as_an_object(call, raised)
    if is_a_model:
        _note_as_a_model(call, raised)
