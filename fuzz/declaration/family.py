"""Collects the records of one namespace."""

from dataclasses import replace
from typing import Any

from kerasfuzz.fuzz.declaration.record import Declaration, Record, Scope


class Family:
    """Declares APIs in `namespace`: `ops("sin cos", x=T("*S"))`."""

    def __init__(self, namespace: str) -> None:
        self.namespace = namespace
        self.records: dict[str, Record] = {}
        self.skipped: dict[str, str] = {}

    def _full_names(self, names: str) -> list[str]:
        return [f"{self.namespace}.{name}" for name in names.split()]

    def __call__(self, names: str, /, **parts: Any) -> None:
        """Take a domain for each parameter, and optionally `rules`, `unsure` and `fixed`."""
        options = {key: parts.pop(key) for key in ("rules", "unsure", "fixed") if key in parts}
        record = Record(Declaration(parts, **options))
        self.records |= dict.fromkeys(self._full_names(names), record)

    def note(self, names: str, /, *differences: Scope, **facts: Any) -> None:
        """Add intended differences, or other fields of `Record`, to APIs that are declared."""
        for name in self._full_names(names):
            known = (*self.records[name].differences, *differences)
            self.records[name] = replace(self.records[name], differences=known, **facts)

    def skip(self, names: str, reason: str) -> None:
        self.skipped |= dict.fromkeys(self._full_names(names), reason)
