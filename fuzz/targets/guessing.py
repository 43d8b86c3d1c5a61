"""Best-effort domains from a signature alone, for an API that nobody has declared."""

import ast
import contextlib
import re

from kerasfuzz.corpus.api import Api, Parameter
from kerasfuzz.corpus.values import Value
from kerasfuzz.fuzz.declaration import (
    BOOL,
    FLAG,
    Axis,
    Custom,
    Domain,
    Int,
    Ints,
    Many,
    OneOf,
    Real,
    Seq,
    T,
)
from kerasfuzz.fuzz.targets.vocabulary import shared_domain

_TYPICAL = {"int": 2, "float": 0.5, "bool": True}
# A number below 1 may be a rate or a momentum, so its neighbours stay below 1 too.
_LARGEST_FRACTION = 0.95


def guessed_domains(api: Api) -> dict[str, Domain]:
    domains: dict[str, Domain] = {}
    first = api.call[0].name if api.call else ""
    for parameter in api.parameters.values():
        if parameter.name == first:
            domains[first] = Many(T()) if parameter.variadic else T("B *S C", rank=(2, 4))
        elif domain := shared_domain(api, parameter) or _guess(api, parameter, first):
            domains[parameter.name] = domain
    return domains


def _guess(api: Api, parameter: Parameter, first: str) -> Domain | None:
    if parameter.name in ("axis", "axes") and first:
        return Axis(first, first=int(api.kind != "function"))
    if parameter.name == "mask":
        return T("B *S", dtypes=BOOL)
    if parameter.name == "sample_weight":
        return T("B")
    if parameter.name in ("kernel_size", "pool_size", "strides", "dilation_rate"):
        return (
            Ints(1, 3, lambda c: c[first].rank - 2) if parameter.annotation != "int" else Int(1, 3)
        )
    if parameter.required and api.section_of(parameter.name) == "args":
        return T("B *S C")
    otherwise = Int(1, 4) if parameter.required else None
    return like(parameter.default) or hinted(parameter) or any_text(parameter.default) or otherwise


def hinted(parameter: Parameter) -> Domain | None:
    """Return the domain of a hint such as `int`, `float | None` or `Literal["sum", "mean"]`."""
    if listed := re.search(r"Literal(\[.*?\])", parameter.annotation):
        with contextlib.suppress(ValueError, SyntaxError):  # It may list members of an enum.
            return OneOf(*ast.literal_eval(listed[1]))
    return like(_TYPICAL.get(_hinted_type(parameter)))


def _hinted_type(parameter: Parameter) -> str:
    names = set(re.findall(r"\w+", parameter.annotation)) - {"typing", "Optional", "None"}
    return names.pop() if len(names) == 1 else ""


def typical(parameter: Parameter) -> Value | None:
    """Return one value that the hint allows."""
    if isinstance(listed := hinted(parameter), OneOf):
        return listed.values[0]
    return _TYPICAL.get(_hinted_type(parameter))


def any_text(example: Value) -> Domain | None:
    """No other text can be guessed, but a hint may bring one that the code tests for."""
    domain = Custom(lambda rng, c: example, lambda value, c: isinstance(value, str) or None)
    return domain.given(0) if isinstance(example, str) else None


def like(example: Value) -> Domain | None:
    """Return a domain of values that resemble `example`."""
    if isinstance(example, bool):
        return FLAG
    if isinstance(example, int) and example >= 0:  # A negative one is an axis or a special value.
        return Int(min(1, example), max(5, min(example + 2, 16)), below="unknown")
    if isinstance(example, float):
        low, high = sorted((example / 2, example * 1.5 or 0.5))
        high = min(high, max(example, _LARGEST_FRACTION)) if example < 1 else high
        return Real(low, high, above="unknown" if example < 1 else "valid")
    if isinstance(example, list | tuple) and len({type(item) for item in example}) == 1:
        item = like(example[0])
        return Seq(item, len(example), type(example)) if item else None
    return None
