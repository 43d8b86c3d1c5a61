"""Writes issue.md. kerasfuzz never posts it: a person does."""

import re
from urllib.parse import quote_plus

from kerasfuzz.corpus.failure import DEADLY, Label
from kerasfuzz.triage.privacy import anonymous
from kerasfuzz.triage.rendering import clipped, render, shareable
from kerasfuzz.triage.report import ErrorRecord, Report
from kerasfuzz.triage.repro import selected_backend
from kerasfuzz.triage.titles import other_apis

# What GitHub takes as the body of an issue.
MAX_LENGTH = 65_536
_MAX_ACTUAL = 6000
# Further cases go by their titles alone.
_MOST_OTHER_SCRIPTS = 4
_LONG_LIST = re.compile(r"\[[^()=]{1000,}\]")
# Keras wraps every layer's call in these frames, which only lengthen a traceback.
_WRAPPER_FRAME = re.compile(r'  File "keras/src/utils/traceback_utils\.py".*\n    .*\n')


def _error(report: Report, repro: str) -> ErrorRecord | None:
    """Return what the script raises on the backend that it selects."""
    selected = selected_backend(repro)
    ordered = sorted(report.backends, key=lambda backend: backend.partition(":")[0] != selected)
    return next((report.results[each].error for each in ordered if each in report.results), None)


def _actual(report: Report, error: ErrorRecord | None) -> str:
    if not error or not error.traceback:
        return report.actual
    heading = "Traceback (abridged):\n" if error.traceback.startswith("  File ") else ""
    # A dead process leaves a stack, but no line that says what happened.
    ending = f"{error.type}: {error.message}" if error.type.lower() in DEADLY else ""
    return heading + _WRAPPER_FRAME.sub("", error.traceback) + ending


def _shown(script: str) -> str:
    own_folder = 'sys.path.append(".")  # The folder of your module.'
    return re.sub(r"(?m)^sys\.path\.append.*", own_folder, script)


def draft(report: Report, repro: str, *other_scripts: str | None) -> str:
    report = anonymous(report)
    error = _error(report, repro)
    script, others = _shown(repro), zip(report.other_cases, other_scripts, strict=False)
    short = [(x, _shown(text)) for x, text in others if text and len(text) < _MAX_ACTUAL]
    case = None if report.is_a_script else report.minimized
    parts = {
        "report": report,
        "error": error,
        "other_scripts": {case.script_name: text for case, text in short[:_MOST_OTHER_SCRIPTS]},
        "others": other_apis(case, report.target) if case else report.targets[1:],
        "is_one_call": case and len(case.calls) == 1 and case.is_one_api,
        "actual": clipped(_actual(report, error), _MAX_ACTUAL),
        "rule": Label.from_report(report.validity, report.rule).in_words,
    }
    text = render("issue.md", script=script, is_abridged=False, **parts)
    if len(text) > MAX_LENGTH:
        script = clipped(_LONG_LIST.sub("[...]", script), MAX_LENGTH // 4)
        text = render("issue.md", script=script, is_abridged=True, **parts)
    return shareable(clipped(text, MAX_LENGTH))


def search_link(report: Report) -> str:
    """Return the address of a search of Keras's tracker, for the user to open."""
    query = quote_plus(f"{report.target.rpartition('.')[2]} in:title,body")
    return f"https://github.com/keras-team/keras/issues?q={query}"


def filing_link(report: Report) -> str:
    """Return the address of Keras's form for a new issue. A draft is too long to go with it."""
    return f"https://github.com/keras-team/keras/issues/new?title={quote_plus(report.title)}"
