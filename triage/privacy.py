"""Keeps the folders and the user name of a machine out of what is handed to others."""

import re
import sys
import tempfile
from pathlib import Path

from corpus.files import cache_folder
from triage.report import Report

_NAME = r"(?:/|\\{1,2})[\w.+@~-]+"
# Neither a URL nor a fraction, nor a device of TensorFlow's such as /job:localhost/replica:0.
_PATH = re.compile(
    rf"(?:~|\b[A-Z]:)(?:{_NAME})+|(?:file://|(?<![\w./\\)\]]))(?=/)(?:{_NAME}){{2,}}"
)
# A worker of a cluster has another home than this machine's.
_ANY_HOME = r"/(?:home|Users)/[\w.@-]+|[A-Z]:\\+Users\\+[\w.@-]+"
_IN_A_PACKAGE = re.compile(r".*/(keras(?:_\w+)?/src/.*)|.*/\w+-packages/(.*)|.*/lib/(python3.*)")
# The parts of a report that quote what a program printed or raised.
_QUOTING = {"actual", "expected", "notes", "site", "results", "environment"}


def shortened(path: str) -> str:
    """Keep a path from its package's own folder down, or else its last name."""
    path = re.sub(r"\\+", "/", path)
    inside = _IN_A_PACKAGE.match(path)
    return inside[inside.lastindex or 0] if inside else path.rpartition("/")[2]


def _without_paths(text: str) -> str:
    # These are known by name, so they may hold spaces.
    folders = map(str, (cache_folder(), sys.prefix, tempfile.gettempdir(), Path.home()))
    known = [re.escape(each) for each in sorted(folders, key=len, reverse=True) if len(each) > 1]
    text = re.sub(
        rf"(?:file://|(?<![\w./]))(?:{'|'.join([*known, _ANY_HOME])})(?![\w-])", "~", text
    )
    # A user may be called max or root, so the name counts only where it stands for a user.
    user = re.escape(Path.home().name or "root")
    text = _PATH.sub(lambda path: re.sub(rf"(?<=[_-]){user}$", "USER", shortened(path[0])), text)
    return re.sub(rf"(?i)(\buser(?: ?name)?\W{{1,3}}){user}\b|\b{user}(?=@)", r"\1USER", text)


def _throughout(value: object) -> object:
    if isinstance(value, dict):
        return {key: _throughout(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_throughout, value))
    return _without_paths(value) if isinstance(value, str) else value


def anonymous(report: Report) -> Report:
    data = report.to_data()
    return Report.from_data(data | {key: _throughout(data[key]) for key in _QUOTING & data.keys()})
