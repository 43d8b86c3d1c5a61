"""Signatures of what a program may name, as data that needs no Keras to read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from kerasfuzz.corpus.values import Arguments, Value

# A "callable" is an initializer, regularizer, constraint or schedule. An "object", such as a
# callback, cannot be called. A "model" is what makes or loads one, and a "method" is a model's.
ApiKind: TypeAlias = Literal[
    "layer", "loss", "metric", "optimizer", "callable", "function", "object", "model", "method"
]
# What Keras would use it for. Of functions, only the user's have one.
Role: TypeAlias = Literal[
    "",
    "layer",
    "loss",
    "metric",
    "optimizer",
    "activation",
    "callback",
    "schedule",
    "initializer",
    "regularizer",
    "constraint",
]
# The statements that come first, and the expression for a step's result.
Spelling: TypeAlias = tuple[list[str], str]

# Every layer, op, loss, metric and optimizer runs through one of these.
_ROOT_CLASSES = ("Layer", "Operation", "Loss", "Metric", "BaseOptimizer")
SHAPE_METHODS = ("compute_output_shape", "compute_output_spec")
# How a line starts that raises on purpose.
RAISE = "raise "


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
    # Not Keras's at all: it tells the renderer how to write the step, by one of these if any.
    choices: tuple[str, ...] | None = None

    def is_default(self, value: Value) -> bool:
        return not self.required and repr(value) == repr(self.default)


@dataclass(frozen=True)
class Method:
    """A method that a step may call."""

    parameters: tuple[Parameter, ...] = ()
    # For one that sets its object up: the stage of a script in which it runs.
    stage: str = ""
    # What follows the call to make its result data, or None if it gives none.
    result: str | None = None
    # Arguments that keep a call quiet and repeatable, unless it has its own.
    fixed: Arguments = field(default_factory=dict)
    # The rest are only for a model's.
    needs_compile: bool = False
    aliases: tuple[str, ...] = ()
    # For a step that is more than one plain call. It gets the model's variable and the arguments.
    spelling: Callable[[str, Arguments], Spelling] | None = None


@dataclass(frozen=True)
class Site:
    """A place in the source. `file` starts at the package, as in keras/src/ops/nn.py."""

    file: str
    line: int
    function: str
    code: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line} in {self.function}"

    @property
    def owner(self) -> str:
        """The class, or the outermost function."""
        return self.function.partition(".")[0]

    @property
    def is_of_a_root_class(self) -> bool:
        return self.owner in _ROOT_CLASSES

    @property
    def is_a_raise(self) -> bool:
        return self.code.startswith(RAISE)

    @property
    def is_in_keras(self) -> bool:
        """A plug-in backend counts as part of it."""
        return self.file.startswith(("keras/", "keras_"))


@dataclass(frozen=True)
class Api:
    name: str
    kind: ApiKind
    aliases: tuple[str, ...] = ()
    init: tuple[Parameter, ...] = ()
    call: tuple[Parameter, ...] = ()
    methods: dict[str, Method] = field(default_factory=dict)
    # Those that a step may read.
    attributes: tuple[str, ...] = ()
    # Where it is implemented, by method: "call", "compute_output_shape", "get_config".
    sites: dict[str, Site] = field(default_factory=dict)
    doc: str = field(default="", repr=False)
    constructor: Site | None = None
    # Whether the user's class saves files beside its config.
    has_assets: bool = False
    # A base class that computes nothing by itself.
    is_abstract: bool = False
    # A whole model of the user's, which a program calls as it would a layer.
    is_model: bool = False
    # The .keras file that such a model is loaded from, with its weights.
    file: str = ""
    # The modules that may register the classes in that file.
    imports: tuple[str, ...] = ()
    role: Role = ""
    # Whether the user's function names any of Keras's ops.
    uses_ops: bool = False

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """By name: those of the call, one for each set-up method, and the constructor's."""
        set_up = (Parameter(name, required=self.kind == "optimizer") for name in self.set_up)
        return {p.name: p for p in (*self.call, *set_up, *self.init)}

    @cached_property
    def set_up(self) -> dict[str, Method]:
        return {name: method for name, method in self.methods.items() if method.stage}

    @property
    def family(self) -> str:
        """The namespace below `keras`, such as "layers", or "user" for imported code."""
        package, _, rest = self.name.partition(".")
        return rest.partition(".")[0] if package == "keras" else "user"

    @property
    def needs_a_model(self) -> bool:
        return self.kind in ("object", "model", "method")

    @property
    def takes_results(self) -> bool:
        """Whether it computes on tensors as a model does, and so can be one step among others."""
        return self.family in ("layers", "losses", "metrics", "activations", "ops", "user")

    def own_sites(self, *methods: str) -> list[Site]:
        """Return where it has these methods, or any, that no root class has given it."""
        sites = map(self.sites.get, methods or self.sites)
        return [site for site in sites if site and not site.is_of_a_root_class]

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @cached_property
    def _of_the_object(self) -> set[str]:
        return {*self.set_up, *(parameter.name for parameter in self.init)}

    def section_of(self, parameter: str) -> str:
        """Return the part of a `Call` that holds this parameter."""
        return "init" if parameter in self._of_the_object else "args"


@dataclass(frozen=True)
class Catalog:
    """Everything that one Keras release, and the user's imports, offer."""

    apis: dict[str, Api]
    # Keras's other public classes and functions, which no program may use. They have only names.
    barred: tuple[Api, ...] = ()
    # By name: why a module inside one of the user's packages cannot be imported.
    unimportable: dict[str, str] = field(default_factory=dict)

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
