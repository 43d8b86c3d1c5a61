"""Infers a declaration for the user's own layer, loss or metric from one example call."""

from collections.abc import Iterable

from corpus.api import Api, Catalog
from corpus.case import Case, Tensor, Value
from fuzz.declaration import BOOL, Domain, Either, Indices, Many, OneOf, Range, T
from fuzz.declaration.family import Declaration
from fuzz.declaration.target import Target
from fuzz.targets.guessing import guessed_domains, like
from fuzz.targets.registry import Registry

_LETTERS = "CDEFGHIJKLMNOPQ"


def _tensor_domain(tensor: Tensor, names: dict[int, str], is_layer: bool) -> Domain:
    """The first size is the batch, and equal sizes are taken to be tied, but for a layer's last."""
    words = ["B"][: tensor.rank]
    for size in tensor.shape[1:]:
        words.append(names.setdefault(size, _LETTERS[len(names) % len(_LETTERS)]))
    values = Range() if tensor.is_float or tensor.dtype == "bool" else Indices(2)
    masked = is_layer and tensor.rank > 2
    return T(" ".join(words), dtypes=(tensor.dtype,), values=values, masked=masked, largest=7)


def _domain(value: Value, names: dict[int, str], is_layer: bool) -> Domain:
    if isinstance(value, Tensor):
        return _tensor_domain(value, names, is_layer)
    if isinstance(value, list) and value and all(isinstance(item, Tensor) for item in value):
        return Many([_domain(item, names, is_layer) for item in value])
    similar = like(value)
    return Either(OneOf(value), similar) if similar else OneOf(value)


def from_example(example: Case, api: Api) -> Target:
    names: dict[int, str] = {}
    given = {n: _domain(v, names, api.kind == "layer") for n, v in example.arguments.items()}
    domains = dict(given)
    first = next((value for value in example.call.values() if isinstance(value, Tensor)), None)
    for name, domain in guessed_domains(api).items():
        if name == "mask" and first:
            key = next(iter(example.call))
            domains.setdefault(name, T(lambda c, key=key: c[key].shape[:-1], dtypes=BOOL))  # type: ignore[misc]
        elif name not in ("dtype", "trainable"):
            domains.setdefault(name, domain)
    return Target(api, Declaration(), domains, is_guessed=True)


def registry_for(catalog: Catalog, examples: Iterable[Case]) -> Registry:
    return Registry(catalog, [from_example(case, catalog[case.target]) for case in examples])
