"""Brings what an earlier release stored up to date, as it is loaded. Nothing else knows of it.

A file is not rewritten for this. It takes the present form when something else changes it, so each
step must leave alone what it has already done.
"""

from typing import TypeVar

from kerasfuzz.triage.report import Cause, Report

_Stored = TypeVar("_Stored", bound=Cause)

# Each name that an oracle has had, with the name that it has now.
RENAMED_ORACLES = {
    "definition": "values",
    "model_twins": "rewritings",
    "schedule_formula": "values",
    "update_formula": "updates",
}
_FAMILY_IN_A_TITLE = "; one of a family"
_LIKELY_PLACE = "A likely place is "


def migrated_oracle(name: str) -> str:
    return RENAMED_ORACLES.get(name, name)


def _rename_the_oracle(cause: Cause) -> dict[str, object]:
    return {"oracle": migrated_oracle(cause.oracle)}


def _drop_the_family_from_the_title(cause: Cause) -> dict[str, object]:
    """The signature has it too, and it means nothing to a maintainer."""
    return {"title": cause.title.partition(_FAMILY_IN_A_TITLE)[0]}


def _note_a_site_without_suspects(cause: Cause) -> dict[str, object]:
    """That site is only where the API starts, or a frame of the traceback.

    As a suspect it would differ from the one that is now found for the same cause, which would
    then be filed again, without its mark.
    """
    if not isinstance(cause, Report) or cause.suspects or not cause.site:
        return {}
    others = [note for note in cause.notes if not note.startswith(_LIKELY_PLACE)]
    return {"notes": [*others, f"{_LIKELY_PLACE}`{cause.site}`."]}


def _drop_loose_signatures(cause: Cause) -> dict[str, object]:
    """They only said where to look, which the API and the first suspect do."""
    return {"signatures": [each for each in cause.signatures if not each.startswith("~")]}


def _migrate_other_cases(cause: Cause) -> dict[str, object]:
    return {"other_cases": list(map(migrated, cause.other_cases))}


# Each returns the fields that it changes.
_STEPS = (
    *(_rename_the_oracle, _drop_the_family_from_the_title, _note_a_site_without_suspects),
    *(_drop_loose_signatures, _migrate_other_cases),
)


def migrated(cause: _Stored) -> _Stored:
    """`cause` is a report, or an entry of a baseline."""
    for step in _STEPS:
        cause = cause.model_copy(update=step(cause))
    return cause
