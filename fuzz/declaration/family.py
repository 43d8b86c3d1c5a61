"""Collects the declarations of one namespace."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from kerasfuzz.fuzz.declaration.context import Context, Lazy
from kerasfuzz.fuzz.declaration.domains import Domain

Relation: TypeAlias = Callable[[Context], object]


@dataclass(frozen=True)
class Declaration:
    domains: Mapping[str, Domain] = field(default_factory=dict)
    # What must hold between arguments, by name. A call that breaks one is invalid.
    rules: Mapping[str, Relation] = field(default_factory=dict)
    # Where Keras's documentation is silent, by name. A call for which one is true is unknown.
    unsure: Mapping[str, Relation] = field(default_factory=dict)
    # Free sizes that this target nevertheless fixes at its first call.
    fixed: Lazy[Collection[str]] = ()


class Family:
    """Declares APIs in `namespace`: `ops("sin cos", x=T("*S"))`."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        self.declarations: dict[str, Declaration] = {}
        self.skipped: dict[str, str] = {}

    def _full_names(self, names: str) -> list[str]:
        return [f"{self.namespace}.{name}" for name in names.split()]

    def __call__(self, names: str, /, **parts: Any) -> None:
        """Take a domain for each parameter, and optionally `rules`, `unsure` and `fixed`."""
        options = {key: parts.pop(key) for key in ("rules", "unsure", "fixed") if key in parts}
        self.declarations |= dict.fromkeys(self._full_names(names), Declaration(parts, **options))

    def skip(self, names: str, reason: str) -> None:
        self.skipped |= dict.fromkeys(self._full_names(names), reason)
