"""Keeps the folders and the user name of a machine out of what is handed to others."""

import re
import sys
import tempfile
from pathlib import Path

from kerasfuzz.corpus.files import cache_folder
from kerasfuzz.triage.report import Report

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


class _Anonymizer:
    def __init__(self) -> None:
        # These are known by name, so they may hold spaces.
        folders = map(str, (cache_folder(), sys.prefix, tempfile.gettempdir(), Path.home()))
        known = [re.escape(x) for x in sorted(folders, key=len, reverse=True) if len(x) > 1]
        self.folder = rf"(?:file://|(?<![\w./]))(?:{'|'.join([*known, _ANY_HOME])})(?![\w-])"
        self.user = re.escape(Path.home().name or "root")

    def _without_paths(self, text: str) -> str:
        # A user may be called max or root, so the name counts only where it stands for a user.
        user, text = self.user, re.sub(self.folder, "~", text)
        text = _PATH.sub(lambda x: re.sub(rf"(?<=[_-]){user}$", "USER", shortened(x[0])), text)
        return re.sub(rf"(?i)(\buser(?: ?name)?\W{{1,3}}){user}\b|\b{user}(?=@)", r"\1USER", text)

    def throughout(self, value: object) -> object:
        if isinstance(value, dict):
            return {key: self.throughout(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(self.throughout, value))
        return self._without_paths(value) if isinstance(value, str) else value


def anonymous(report: Report) -> Report:
    data, cleaned = report.to_data(), _Anonymizer().throughout
    return Report.from_data(data | {key: cleaned(data[key]) for key in _QUOTING & data.keys()})
