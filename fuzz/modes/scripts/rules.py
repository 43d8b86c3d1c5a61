"""Rules of Python and of Keras's documents whose violation an error shows by itself."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass

from kerasfuzz.corpus.api import Site
from kerasfuzz.fuzz.executor.tape import Ending
from kerasfuzz.fuzz.modes.scripts.script import UserScript
from kerasfuzz.minimizer.source import slicing
from kerasfuzz.minimizer.source.syntax import (
    DEFINITIONS,
    blocks,
    callee,
    calls,
    full_names,
    unbound,
)
from kerasfuzz.triage.signatures import is_plumbing

_MISMATCH = re.compile(r"([\w.<>]+)\(\) (got (an unexpected|multiple)|takes \w|missing \d)")
# By a pattern for the method's name: what Keras documents that it passes.
_CALLED_BY_KERAS = {
    "update_state": "a metric in compile() is given y_true, y_pred and sample_weight",
    r"on_\w+_(begin|end)": "a callback's hook is given the epoch or batch, if it has one, and logs",
}
# What makes an object of the script's own known to the loader.
_REGISTERS = re.compile(r"register_keras_serializable|custom_?object", re.IGNORECASE)


@dataclass(frozen=True)
class Violation:
    line: Site
    rule: str


def _definition(script: UserScript, name: str) -> Site | None:
    *owner, last = name.split(".")
    scopes = [x for x in ast.walk(ast.parse(script.source)) if isinstance(x, DEFINITIONS)]
    within = (y for x in scopes if [x.name] == owner[-1:] for y in x.body) if owner else scopes
    found = (x for x in within if isinstance(x, DEFINITIONS) and x.name == last)
    return next((script.line(each.lineno) for each in found), None)


def _call_of(script: UserScript, name: str) -> Site | None:
    found = (each for each in calls(ast.parse(script.source)) if callee(each) == name)
    return next((script.line(each.lineno) for each in found), None)


def _undefined_name(ending: Ending, script: UserScript) -> Violation | None:
    name = re.match(r"name '(\w+)' is not defined", ending.error.message)
    is_unbound = name and script.holds(ending.line) and name[1] in unbound(ast.parse(script.source))
    return Violation(ending.line, "nothing defines that name") if is_unbound else None


def _missing_member(ending: Ending, script: UserScript) -> Violation | None:
    is_missing = re.match(
        "module .* has no attribute|No module|cannot import", ending.error.message
    )
    return (
        Violation(ending.line, "there is no such name") if is_missing and _is_own(ending) else None
    )


def _is_own(ending: Ending) -> bool:
    """Whether the script's line raises before any code of Keras's own has a say."""
    return all(is_plumbing(x) and "Layer." not in x.function for x in ending.error.frames)


def _wrong_arguments(ending: Ending, script: UserScript) -> Violation | None:
    if not (mismatch := _MISMATCH.match(ending.error.message)):
        return None
    name = mismatch[1]
    if _is_own(ending):
        return Violation(ending.line, f"the arguments do not fit the signature of {name}")
    owner, _, method = name.rpartition(".")
    line = _definition(script, name) or _call_of(script, owner)
    rules = (rule for pattern, rule in _CALLED_BY_KERAS.items() if re.fullmatch(pattern, method))
    rule = next(rules, None)
    if not owner and ending.error.frames[-1].file.endswith(("losses.py", "reduction_metrics.py")):
        rule = "a loss or a metric is given y_true and y_pred"
    return Violation(line, f"{rule}, which {name} does not take") if line and rule else None


def _unregistered_object(ending: Ending, script: UserScript) -> Violation | None:
    unknown = re.search(r"(?:Could not locate \w+|Unknown [\w ]+:) '(\w+)'", ending.error.message)
    line = unknown and not _REGISTERS.search(script.source) and _definition(script, unknown[1])
    rule = "loading needs `register_keras_serializable` or `custom_objects` for your own code"
    return Violation(line, rule) if line else None


def _unsafe_loading(ending: Ending, script: UserScript) -> Violation | None:
    is_allowed = re.search(r"safe_mode\s*=\s*False|enable_unsafe", script.source)
    is_refused = "safe_mode=False" in ending.error.message and "lambda" in script.source
    rule = "loading a lambda needs `safe_mode=False`"
    return Violation(ending.line, rule) if is_refused and not is_allowed else None


def _without_keras(ending: Ending, script: UserScript) -> Violation | None:
    if (
        ending.error.frames
        or ending.error.type == "AssertionError"
        or not script.holds(ending.line)
    ):
        return None
    tree = ast.parse(script.source)
    unneeded = [*slicing.unneeded(tree, ending.line.line), *slicing.after(tree, ending.line.line)]
    for block in list(blocks(tree)):
        block[:] = [each for each in block if each not in unneeded]
    packages = {name.partition(".")[0] for name in full_names(tree)}
    is_local = any(
        (script.path.parent / f"{x}{end}").exists() for x in packages for end in ("", ".py")
    )
    uses_keras = is_local or any("keras" in name for name in full_names(tree))
    return None if uses_keras else Violation(ending.line, "nothing that this line needs is Keras's")


_RULES: list[Callable[[Ending, UserScript], Violation | None]] = [
    _undefined_name,
    _missing_member,
    _wrong_arguments,
    _unregistered_object,
    _unsafe_loading,
    _without_keras,
]


def violation_of(ending: Ending, script: UserScript) -> Violation | None:
    return next(filter(None, (rule(ending, script) for rule in _RULES)), None)
