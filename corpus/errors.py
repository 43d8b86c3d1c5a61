"""The two ways in which a command can fail without a traceback."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """The user's arguments or files are wrong. The message is one line and names the cause."""


class ToolError(Exception):
    """kerasfuzz could not do its work. This is never a finding."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Return a hint to append to a message about `name`, or "" if nothing is near it."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.lower(), by_lower_case, n=1, cutoff=0.6)
    return f"; did you mean {by_lower_case[nearest[0]]}?" if nearest else ""
