"""Quotes the installed docstring, for a failure that has no other evidence to offer."""

import re

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.values import tensors

# More would bury the point.
_MOST_ARGUMENTS, _MOST_LETTERS = 2, 200


def _sentences(text: str) -> str:
    """Return as many whole sentences as fit, or else the start of the first."""
    words = " ".join(text.split())
    ends = [match.end() for match in re.finditer(r"(?<!e\.g)(?<!i\.e)\.(?= |$)", words)]
    fitting = [end for end in (*ends, len(words)) if end <= _MOST_LETTERS]
    return words[: fitting[-1]] if fitting else f"{words[:_MOST_LETTERS].rpartition(' ')[0]} ..."


def entry_of(doc: str, name: str) -> str:
    match = re.search(rf"(?m)^( +)\*?{re.escape(name)}: *(.*(?:\n\1 +.*)*)", doc)
    return match[2] if match else ""


def quoted(call: Call) -> str:
    """Return what it says of the options of a minimal call. The rest has no bearing on a fault."""
    api = call.api
    names = [name for name, x in call.arguments.items() if not tensors(x)]
    names.sort(key=lambda x: x in api.parameters and api.parameters[x].required)
    entries = [(name, entry) for name in names if (entry := entry_of(api.doc, name))]
    said = [f'`{name}`: "{_sentences(entry)}"' for name, entry in entries[:_MOST_ARGUMENTS]]
    return f"The docstring says of {', and of '.join(said)}" if said else ""
