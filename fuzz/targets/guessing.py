"""Best-effort domains from a signature alone, for an API that nobody has declared."""

from corpus.api import Api, Parameter
from corpus.case import Value
from fuzz.declaration import BOOL, FLAG, Axis, Domain, Int, Ints, Many, Real, T
from fuzz.targets.vocabulary import shared_domain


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
    if parameter.required and api.section_of(parameter.name) == "call":
        return T("B *S C")
    by_hint = {"int": 2, "float": 0.5, "bool": True}.get(parameter.annotation)
    example = by_hint if parameter.default is None else parameter.default
    return like(example) or (Int(1, 4) if parameter.required else None)


def like(example: Value) -> Domain | None:
    """Return a domain of values that resemble `example`."""
    if isinstance(example, bool):
        return FLAG
    if isinstance(example, int):
        return Int(min(1, example), max(5, min(example + 2, 16)), below="unknown")
    if isinstance(example, float):
        low, high = sorted((example / 2, example * 1.5 or 0.5))
        return Real(low, high, below="valid", above="valid")
    return None
