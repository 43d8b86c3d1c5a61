"""Exports the signatures of Keras's compute API, and of the user's modules, as data."""

import inspect
from collections.abc import Iterator
from dataclasses import replace
from types import ModuleType
from typing import Any

import keras
from keras.src.models.functional import Functional

from corpus.api import Api, ApiKind, Catalog, Method, Parameter, Site
from corpus.program import MODEL
from fuzz.executor.worker.sources import short_path
from fuzz.targets.methods import ATTRIBUTES, METHODS, MODEL_APIS, is_nameable

# Where one object has several names, the earliest namespace gives its own.
_NAMESPACES = (
    *("layers", "losses", "metrics", "activations"),
    *("ops", "ops.image", "ops.linalg", "ops.nn", "ops.numpy"),
    *("optimizers", "optimizers.schedules", "initializers", "regularizers", "constraints"),
    *("random", "utils", "callbacks", "saving", "distribution"),
)

_KINDS: dict[type, ApiKind] = {
    keras.layers.Layer: "layer",
    keras.losses.Loss: "loss",
    keras.metrics.Metric: "metric",
    keras.optimizers.Optimizer: "optimizer",
    keras.optimizers.schedules.LearningRateSchedule: "callable",
    keras.initializers.Initializer: "callable",
    keras.regularizers.Regularizer: "callable",
    keras.constraints.Constraint: "callable",
}
# The method that a call of such an object comes to, if that is not `__call__`.
_ENTRIES = {"layer": "call", "metric": "update_state", "optimizer": "update_step"}

# What the base classes take through **kwargs.
_INHERITED: dict[str, dict[str, Any]] = {
    "layer": {
        "dtype": None,
        "name": None,
        "trainable": True,
        "autocast": True,
        "activity_regularizer": None,
    },
    "loss": {"dtype": None, "name": None},
    "metric": {"dtype": None, "name": None},
}
# Documented for many layers, though only a base class's signature has them.
_HANDED_UP = ("bounding_box_format", "lora_rank", "lora_alpha")
_METHODS = (
    "call",
    "update_state",
    "result",
    "compute_output_shape",
    "compute_output_spec",
    "get_config",
    "compute_mask",
)


def export_catalog(user_modules: list[ModuleType]) -> Catalog:
    names: dict[int, list[str]] = {}
    members: dict[int, Any] = {}
    public = list(_keras_members())
    for name, member in (*(x for x in public if is_nameable(x[0])), *_user_members(user_modules)):
        names.setdefault(id(member), []).append(name)
        members[id(member)] = member
    apis = [
        replace(_describe(members[key], each), doc=inspect.getdoc(members[key]) or "")
        for key, each in names.items()
    ]
    apis += filter(None, map(_in_this_release, MODEL_APIS))
    taken = {name for api in apis for name in (api.name, *api.aliases)}
    barred = tuple(name for name, _ in public if name not in taken)
    return Catalog({api.name: api for api in apis}, barred)


def _in_this_release(api: Api) -> Api | None:
    """Return one of `MODEL_APIS` less what this Keras lacks, with the place of its code."""
    member: Any = keras
    for part in api.name.split(".")[1:]:
        if (member := getattr(member, part, None)) is None:
            return None
    if api.name == MODEL:
        offered = {
            name: _in_this_release(replace(api, name=f"{MODEL}.{name}", call=method.parameters))
            for name, method in api.methods.items()
        }
        methods = {n: replace(api.methods[n], parameters=x.call) for n, x in offered.items() if x}
        return replace(api, methods=methods, sites=_sites({"call": Functional.call}))
    has = inspect.signature(member).parameters
    is_free = any(parameter.kind is parameter.VAR_POSITIONAL for parameter in has.values())
    init, call = (
        tuple(p for p in each if p.choices is not None or p.name in has or is_free)
        for each in (api.init, api.call)
    )
    code = member.__init__ if inspect.isclass(member) else member
    code = Functional.call if api.name == f"{MODEL}.call" else code
    # Each backend has its own `fit` and the like, and one catalog serves them all.
    sites = {n: site for n, site in _sites({"call": code}).items() if "/backend/" not in site.file}
    return replace(api, init=init, call=call, sites=sites, doc=inspect.getdoc(member) or "")


def _keras_members() -> Iterator[tuple[str, Any]]:
    for namespace in _NAMESPACES:
        module = keras
        for part in namespace.split("."):
            module = getattr(module, part, None)
        for name, member in sorted(vars(module).items()) if module else ():
            if (inspect.isclass(member) or inspect.isfunction(member)) and name[0] != "_":
                yield f"keras.{namespace}.{name}", member


def _user_members(modules: list[ModuleType]) -> Iterator[tuple[str, Any]]:
    for module in modules:
        for name, member in vars(module).items():
            is_code = inspect.isclass(member) or inspect.isfunction(member)
            package = module.__name__.partition(".")[0]
            if is_code and member.__module__.partition(".")[0] == package and name[0] != "_":
                yield f"{module.__name__}.{name}", member


def _kind(member: Any) -> ApiKind:
    if not inspect.isclass(member):
        return "function"
    return next((kind for base, kind in _KINDS.items() if issubclass(member, base)), "object")


def _describe(member: Any, names: list[str]) -> Api:
    name = next((each for each in names if each.endswith(f".{member.__name__}")), names[0])
    aliases = tuple(each for each in names if each != name)
    kind = _kind(member)
    if kind == "function":
        return Api(name, kind, aliases, call=_parameters(member), sites=_sites({"call": member}))
    inherited = dict(_INHERITED.get(kind, {}))
    for base in member.__mro__[1:]:
        handed_up = (p for p in _parameters(base.__init__) if p.name in _HANDED_UP)
        inherited |= {parameter.name: parameter.default for parameter in handed_up}
    init = _parameters(member.__init__, inherited)[1:]
    methods = {n: method for n, method in METHODS.get(kind, {}).items() if _implements(member, n)}
    attributes = ATTRIBUTES.get(kind, ())
    if kind == "object":
        return Api(name, kind, aliases, init, sites=_sites({"call": member.__init__}))
    entry = getattr(member, _ENTRIES.get(kind, "__call__"))
    call = methods["apply"].parameters[:1] if kind == "optimizer" else _parameters(entry)[1:]
    if kind == "layer" and "training" not in (parameter.name for parameter in call):
        call += (Parameter("training", keyword_only=True, inherited=True),)
    if kind == "metric":
        methods["update_state"] = Method(call)
    found = {each: getattr(member, each) for each in _METHODS if hasattr(member, each)}
    sites = _sites(found if kind == "metric" else {"call": entry} | found)
    return Api(name, kind, aliases, init, call, methods, attributes, sites)


def _implements(member: type, method: str) -> bool:
    if method == "quantize":  # Every layer inherits one, which needs the layer to give a geometry.
        return bool(vars(member).keys() & {"quantize", "_quantization_geometry"})
    return hasattr(member, method)


def _parameters(function: Any, inherited: dict[str, Any] | None = None) -> tuple[Parameter, ...]:
    found: dict[str, Parameter] = {}
    for name, given in inspect.signature(function).parameters.items():
        if given.kind is given.VAR_KEYWORD:
            extra = (inherited or {}).items()
            found |= {
                n: Parameter(n, default=value, inherited=True)
                for n, value in extra
                if n not in found
            }
            continue
        has_default = given.default is not given.empty
        hint = given.annotation
        written = hint if isinstance(hint, str) else inspect.formatannotation(hint)
        found[name] = Parameter(
            name,
            required=not has_default and given.kind is not given.VAR_POSITIONAL,
            default=given.default if has_default and _is_literal(given.default) else None,
            variadic=given.kind is given.VAR_POSITIONAL,
            keyword_only=given.kind is given.KEYWORD_ONLY,
            annotation="" if hint is given.empty else written,
        )
    return tuple(found.values())


def _is_literal(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(_is_literal, value))
    return value is None or type(value) in (bool, int, float, str)


def _sites(functions: dict[str, Any]) -> dict[str, Site]:
    codes = {name: getattr(inspect.unwrap(f), "__code__", None) for name, f in functions.items()}
    return {
        name: Site(short_path(code.co_filename), code.co_firstlineno, code.co_qualname)
        for name, code in codes.items()
        if code
    }
