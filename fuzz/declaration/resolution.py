"""One pass over a call's arguments, which either judges them or makes them valid."""

import random
from collections.abc import Collection, Mapping
from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import Label
from kerasfuzz.corpus.values import Value
from kerasfuzz.fuzz.declaration.context import NONSENSE, UNKNOWN, VALID, Context, Sizes, worst
from kerasfuzz.fuzz.declaration.domains import Domain


class Resolution(Context):
    """Arguments are resolved on first use, so the order of a declaration hardly matters.

    With `rng`, resolving repairs an argument, or draws it if it is required or `fresh`. Without,
    it only judges.
    """

    def __init__(
        self,
        call: Call,
        domains: Mapping[str, Domain],
        *,
        rng: random.Random | None = None,
        fresh: Collection[str] = (),
        pinned: Collection[str] = (),
        sizes: Sizes | None = None,
        hidden: Collection[str] | None = None,
    ) -> None:
        super().__init__(call, domains, rng, sizes, hidden)
        # Of the arguments that are not valid.
        self.labels: dict[str, Label] = {}
        self._domains, self._fresh, self._pinned = domains, fresh, pinned
        self._repairing = rng is not None
        self._started: set[str] = set()
        for name in domains:
            self.resolve(name)

    def resolve(self, name: str) -> None:
        if name in self._started or name not in self._domains:
            return
        self._started.add(name)
        outer = self.current, self.address
        self.focus(name)
        try:
            if self._repairing and name not in self._pinned:
                self._repair(name, self._domains[name])
            label = self._judge(name, self._domains[name])
        except NONSENSE:
            if self._repairing and worst(self.labels.values()).validity == "valid":
                raise  # The arguments so far make sense, so the declaration is at fault.
            label = UNKNOWN
        finally:
            self.current, self.address = outer
        if label.validity != "valid":
            self.labels[name] = replace(label, argument=name)

    def _judge(self, name: str, domain: Domain) -> Label:
        default: Value = self.api.parameters[name].default
        value = self.arguments.get(name, default)
        if self.api.parameters[name].required:
            return domain.judge(value, self)
        if value is None and default is None and not domain.is_needed(self):
            return VALID
        label = domain.judge(value, self)
        is_default = type(value) is type(default) and value == default
        return VALID if is_default and label.validity == "unknown" else label

    def _repair(self, name: str, domain: Domain) -> None:
        if name in self._fresh:
            self.arguments[name] = domain.draw(self)
        elif self.arguments.get(name) is not None:
            try:
                self.arguments[name] = domain.repair(self.arguments[name], self)
            except NONSENSE:  # It has another form altogether, as after a cross-over.
                del self.arguments[name]
                self.arguments[name] = domain.draw(self)
        elif (self.api.parameters[name].required and name not in self.arguments) or (
            self._judge(name, domain).validity != "valid"
        ):
            self.arguments[name] = domain.draw(self)
