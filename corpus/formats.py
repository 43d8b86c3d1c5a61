"""Converts a program to and from plain data, in whichever format fits."""

import hashlib
import json
from typing import Any

from kerasfuzz.corpus import format1, format2
from kerasfuzz.corpus.encoding import refuse
from kerasfuzz.corpus.program import Program

_READERS = {"1": format1.read, "2": format2.read}


def to_data(program: Program, keeps_data: bool = True) -> dict[str, Any]:
    """Format 1 is used wherever it will do, since other programs read its keys."""
    return format1.write(program, keeps_data) or format2.write(program, keeps_data)


def from_data(data: Any) -> Program:
    if not isinstance(data, dict):
        refuse((), "a case is a mapping with the keys target and call, or with the key steps")
    version = data.get("format", 2 if "steps" in data else 1)
    if not (read := _READERS.get(str(version).removesuffix(".0"))):
        refuse(("format",), f"this kerasfuzz reads formats 1 and 2, not {version!r:.40}")
    return read(data)


def with_default_data(program: Program) -> Program:
    """Give each tensor the data of the place that it is written in, which keeps its file short."""
    return from_data(to_data(program, keeps_data=False))


def canonical(program: Program) -> str:
    """Return text that is equal just for equal programs. Unlike `==`, it tells 1 from True."""
    return json.dumps(to_data(program), sort_keys=True)


def digest(program: Program) -> str:
    return hashlib.sha256(canonical(program).encode()).hexdigest()[:16]
