"""Signatures of what a case may name, as data that needs no Keras to read."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from corpus.values import Arguments, Case, Value

# An "object" is only ever an argument: an optimizer, an initializer.
ApiKind: TypeAlias = Literal["layer", "loss", "metric", "function", "object"]


@dataclass(frozen=True)
class Parameter:
    name: str
    required: bool = False
    default: Value = None
    variadic: bool = False
    keyword_only: bool = False
    annotation: str = ""
    # Not in the signature itself: a base class takes it.
    inherited: bool = False


@dataclass(frozen=True)
class Site:
    """A place in the source. `file` starts at the package, as in keras/src/ops/nn.py."""

    file: str
    line: int
    function: str
    code: str = ""


@dataclass(frozen=True)
class Api:
    name: str
    kind: ApiKind
    aliases: tuple[str, ...] = ()
    init: tuple[Parameter, ...] = ()
    call: tuple[Parameter, ...] = ()
    prepare: tuple[Parameter, ...] = ()
    # Where it is implemented, by method: "call", "compute_output_shape", "get_config".
    sites: dict[str, Site] = field(default_factory=dict)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """All parameters by name. The constructor's wins where a name is used twice."""
        return {parameter.name: parameter for parameter in (*self.call, *self.prepare, *self.init)}

    @property
    def family(self) -> str:
        """The namespace below `keras`, such as "layers", or "user" for imported code."""
        package, _, rest = self.name.partition(".")
        return rest.partition(".")[0] if package == "keras" else "user"

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @cached_property
    def _sections(self) -> dict[str, str]:
        return {p.name: section for section in ("prepare", "init") for p in getattr(self, section)}

    def section_of(self, parameter: str) -> str:
        return self._sections.get(parameter, "call")

    def case(self, arguments: Arguments) -> Case:
        """Sort `arguments` into the sections of a case, in the order of the signature."""
        sections: dict[str, Value] = {"init": {}, "prepare": {}, "call": {}}
        for name in self.parameters:
            if name in arguments:
                sections[self.section_of(name)][name] = arguments[name]
        return Case(self.name, **sections)


@dataclass(frozen=True)
class Catalog:
    """Everything that one Keras release, and the user's imports, offer."""

    apis: dict[str, Api]

    @cached_property
    def _by_any_name(self) -> dict[str, Api]:
        return {name: api for api in self.apis.values() for name in (*api.aliases, api.name)}

    @property
    def names(self) -> list[str]:
        return list(self._by_any_name)

    def __contains__(self, name: str) -> bool:
        return name in self._by_any_name

    def __getitem__(self, name: str) -> Api:
        return self._by_any_name[name]
