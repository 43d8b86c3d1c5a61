"""The language in which targets are declared. docs/targets.md is its manual."""

from kerasfuzz.fuzz.declaration.context import Context
from kerasfuzz.fuzz.declaration.domains import (
    FLAG,
    Anything,
    Axis,
    Custom,
    Domain,
    Either,
    Func,
    Instance,
    Int,
    Ints,
    Maybe,
    OneOf,
    Real,
    Seq,
    Unsure,
    When,
)
from kerasfuzz.fuzz.declaration.family import Family
from kerasfuzz.fuzz.declaration.loose import AnyRank, Data, Forms, Mask
from kerasfuzz.fuzz.declaration.ranges import EXTENDED, Indices, Range, Structured
from kerasfuzz.fuzz.declaration.tensors import BOOL, FLOAT, INT, NUMBER, Many, T

__all__ = [
    "BOOL",
    "EXTENDED",
    "FLAG",
    "FLOAT",
    "INT",
    "NUMBER",
    "AnyRank",
    "Anything",
    "Axis",
    "Context",
    "Custom",
    "Data",
    "Domain",
    "Either",
    "Family",
    "Forms",
    "Func",
    "Indices",
    "Instance",
    "Int",
    "Ints",
    "Many",
    "Mask",
    "Maybe",
    "OneOf",
    "Range",
    "Real",
    "Seq",
    "Structured",
    "T",
    "Unsure",
    "When",
]
