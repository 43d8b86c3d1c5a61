"""The language in which targets are declared. docs/targets.md is its manual."""

from fuzz.declaration.context import Context
from fuzz.declaration.domains import (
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
from fuzz.declaration.family import Family
from fuzz.declaration.ranges import EXTENDED, Indices, Range, Structured
from fuzz.declaration.tensors import BOOL, FLOAT, INT, NUMBER, Many, T

__all__ = [
    "BOOL",
    "EXTENDED",
    "FLAG",
    "FLOAT",
    "INT",
    "NUMBER",
    "Anything",
    "Axis",
    "Context",
    "Custom",
    "Domain",
    "Either",
    "Family",
    "Func",
    "Indices",
    "Instance",
    "Int",
    "Ints",
    "Many",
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
