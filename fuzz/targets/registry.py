"""Joins the records in this package to the signatures of the installed Keras."""

import importlib
import pkgutil
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache

import numpy as np
from packaging.version import Version

from kerasfuzz.corpus.api import Api, Catalog
from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.fuzz import targets
from kerasfuzz.fuzz.declaration.family import Family
from kerasfuzz.fuzz.declaration.record import Declaration, Record
from kerasfuzz.fuzz.declaration.target import Target
from kerasfuzz.fuzz.targets.guessing import guessed_domains
from kerasfuzz.fuzz.targets.vocabulary import shared_domain

# The release whose documentation the declarations state.
DECLARED_FOR = Version("3.16.0")
UNEXPLAINED = "a case cannot call it"


@cache
def families() -> list[Family]:
    """Return each `Family` of each module here, so that a new file needs no registration."""
    modules = pkgutil.walk_packages(targets.__path__, f"{targets.__name__}.")
    members = [vars(importlib.import_module(module.name)).values() for module in modules]
    return [member for each in members for member in each if isinstance(member, Family)]


def _with_numpys_reference(api: Api, record: Record) -> Record:
    """Keras promises that of the ops in one module, also of one that is too new to be declared."""
    site = api.sites.get("call")
    mirrors_numpy = site and site.file == "keras/src/ops/numpy.py" and hasattr(np, api.short_name)
    is_own = api.family == "ops" and mirrors_numpy
    return replace(record, reference=f"np.{api.short_name}") if is_own else record


def bind(api: Api, known: Record | None) -> Target:
    """Parameters that this Keras lacks are left out, so one record serves many releases."""
    record = _with_numpys_reference(api, known or Record())
    domains = {name: d for name, d in record.declaration.domains.items() if name in api.parameters}
    for name, parameter in api.parameters.items():
        if name not in domains and (domain := shared_domain(api, parameter)):
            domains[name] = domain
    # A release may have renamed a parameter.
    if known and all(name in domains for name, p in api.parameters.items() if p.required):
        return Target(api, record, domains)
    undeclared = replace(record, declaration=Declaration())
    return Target(api, undeclared, guessed_domains(api), is_guessed=True)


class Registry:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._declared = {n: d for family in families() for n, d in family.records.items()}
        declared = {catalog[n].name: d for n, d in self._declared.items() if n in catalog}
        self.skipped = {
            catalog[name].name if name in catalog else name: reason
            for family in families()
            for name, reason in family.skipped.items()
        }
        callbacks = (x for x in catalog.apis.values() if (x.role, x.family) == ("callback", "user"))
        self.skipped |= {api.name: "a callback of yours: use `check`" for api in callbacks}
        self.targets = {
            name: bind(api, declared.get(name))
            for name, api in catalog.apis.items()
            if name in declared or not api.needs_a_model
        }

    def __getitem__(self, name: str) -> Target:
        return self.targets[self.catalog[name].name]

    def _reason(self, api: Api) -> str | None:
        if api.name in self.skipped or api.name in self.targets:
            return self.skipped.get(api.name)
        names, reasons = (api.name, *api.aliases), self.skipped.items()
        matching = (why for glob, why in reasons if any(fnmatchcase(x, glob) for x in names))
        return next(matching, UNEXPLAINED)

    def listing(self) -> list[tuple[Api, str | None]]:
        """Return every public class and function, with the reason if it is no target."""
        return [
            (api, self._reason(api)) for api in (*self.catalog.apis.values(), *self.catalog.barred)
        ]

    def is_declared(self, name: str, parameter: str | None = None) -> bool:
        """Say whether some Keras release has this API and parameter, even if this one does not."""
        names = (name, *self.catalog[name].aliases) if name in self.catalog else (name,)
        found = [self._declared[each] for each in names if each in self._declared]
        return any(parameter is None or parameter in each.declaration.domains for each in found)

    def select(self, globs: Iterable[str] = ()) -> list[str]:
        """Return the names of the fuzzed targets that match any of `globs`, or of all of them."""
        fuzzed = {n: (n, *t.api.aliases) for n, t in self.targets.items() if n not in self.skipped}
        selected: dict[str, None] = {}
        for glob in list(globs) or ["*"]:
            matches = [n for n, names in fuzzed.items() if any(fnmatchcase(x, glob) for x in names)]
            if not matches:
                raise InputError(f"--target {glob}: {self._why_unmatched(glob, list(fuzzed))}")
            selected |= dict.fromkeys(matches)
        return list(selected)

    def _why_unmatched(self, glob: str, fuzzed: list[str]) -> str:
        if glob in self.skipped:
            return f"not fuzzed: {self.skipped[glob]}"
        in_full = [name for name in fuzzed if fnmatchcase(name, f"*.{glob}")]
        hint = f"; did you mean {in_full[0]}?" if in_full else did_you_mean(glob, fuzzed)
        return f"matches no target{hint}"
