"""Exports the signatures of Keras's compute API, and of the user's modules, as data."""

import inspect
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from types import ModuleType
from typing import Any

import keras

from kerasfuzz.corpus.api import Api, ApiKind, Catalog, Method, Parameter, Site
from kerasfuzz.corpus.program import MODEL
from kerasfuzz.fuzz.executor.user_code import SAVED_MODEL, name_of_saved
from kerasfuzz.fuzz.executor.worker.roles import BASES, role_of, uses_ops
from kerasfuzz.fuzz.executor.worker.sources import short_path
from kerasfuzz.fuzz.targets.methods import ATTRIBUTES, METHODS, MODEL_APIS, is_nameable

# Where one object has several names, the earliest namespace gives its own.
_NAMESPACES = (
    *("layers", "losses", "metrics", "activations"),
    *("ops", "ops.image", "ops.linalg", "ops.nn", "ops.numpy"),
    *("optimizers", "optimizers.schedules", "initializers", "regularizers", "constraints"),
    *("random", "utils", "callbacks", "saving", "distribution"),
    *("quantizers", "tree", "utils.bounding_boxes"),
)

# By role, for a class. With any other it is a "callable".
_KINDS: dict[str, ApiKind] = {
    "layer": "layer",
    "loss": "loss",
    "metric": "metric",
    "optimizer": "optimizer",
    "callback": "object",
    "": "object",
}
# The method that a call of such an object comes to, if that is not `__call__`.
_ENTRIES = {"layer": "call", "metric": "update_state", "optimizer": "update_step"}
_UNIMPLEMENTED = (keras.Layer.call, keras.Metric.update_state, keras.Optimizer.update_step)

# What the base classes take through **kwargs.
_INHERITED: dict[str, dict[str, Any]] = {
    "layer": {
        "dtype": None,
        "name": None,
        "trainable": True,
        "autocast": True,
        "activity_regularizer": None,
    },
    "loss": {"dtype": None, "name": None, "reduction": "sum_over_batch_size"},
    "metric": {"dtype": None, "name": None},
}
# Documented for many layers, though only a base class's signature has them.
_HANDED_UP = ("bounding_box_format", "lora_rank", "lora_alpha")
# Only the user's own versions of these have a site.
_IF_OVERRIDDEN = ("build", "reset_state", "train_step")
_METHODS = (
    "call",
    "update_state",
    "result",
    "compute_output_shape",
    "compute_output_spec",
    "get_config",
    "compute_mask",
    *_IF_OVERRIDDEN,
)


def export_catalog(
    user_modules: list[ModuleType], models: Collection[str], unimportable: dict[str, str]
) -> Catalog:
    nameable = (*(x for x in keras_members() if is_nameable(x[0])), *_user_members(user_modules))
    apis = [
        _with_its_role(replace(describe(member, names), doc=inspect.getdoc(member) or ""), member)
        for member, names in names_by_member(nameable).items()
    ]
    functions = (api for api in apis if api.kind == "function" and not api.role)
    makers = {api.name for api in functions if _is_among(api, models)}
    apis = [_model(api, api.call) if api.name in makers else api for api in apis]
    files = (each for each in models if each.endswith(SAVED_MODEL))
    imports = tuple(module.__name__ for module in user_modules)
    apis += [_model(Api(name_of_saved(x), "layer", file=x, imports=imports), ()) for x in files]
    apis += filter(None, map(_in_this_release, MODEL_APIS))
    taken = {name for api in apis for name in (api.name, *api.aliases)}
    others = (x for x in names_by_member(public_members(keras)).values() if not taken & {*x})
    barred = tuple(Api(name, "object", tuple(aliases)) for name, *aliases in others)
    return Catalog({api.name: api for api in apis}, barred, unimportable)


def names_by_member(members: Iterable[tuple[str, Any]]) -> dict[Any, list[str]]:
    names: dict[Any, list[str]] = {}
    for name, member in dict(members).items():
        names.setdefault(member, []).append(name)
    return names


def _with_its_role(api: Api, member: Any) -> Api:
    if api.kind == "function" and api.family == "user":
        return replace(api, role=role_of(member), uses_ops=uses_ops(member))
    api = replace(api, role=role_of(member)) if inspect.isclass(member) else api
    if api.role == "callback" and api.family == "user":  # A call of it is a short training on `x`.
        return replace(api, kind="callable", call=(Parameter("x", required=True),))
    return api


def _is_among(api: Api, names: Collection[str]) -> bool:
    return any(name in names for name in (api.name, *api.aliases))


def _model(api: Api, init: tuple[Parameter, ...]) -> Api:
    """Describe what gives a model as if it were the model's class."""
    call = (Parameter("inputs", required=True), Parameter("training", keyword_only=True))
    attributes = ATTRIBUTES["layer"]
    api = replace(api, kind="layer", role="layer", is_model=True)
    return replace(api, init=init, call=call, attributes=attributes)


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
        return replace(api, methods=methods, sites=_sites({"call": _functional_call()}))
    has = inspect.signature(member).parameters
    is_free = any(parameter.kind is parameter.VAR_POSITIONAL for parameter in has.values())
    init, call = (
        tuple(p for p in each if p.choices is not None or p.name in has or is_free)
        for each in (api.init, api.call)
    )
    code = member.__init__ if inspect.isclass(member) else member
    code = _functional_call() if api.name == f"{MODEL}.call" else code
    # Each backend has its own `fit` and the like, and one catalog serves them all.
    sites = {n: site for n, site in _sites({"call": code}).items() if "/backend/" not in site.file}
    return replace(api, init=init, call=call, sites=sites, doc=inspect.getdoc(member) or "")


def keras_members() -> Iterator[tuple[str, Any]]:
    for namespace in _NAMESPACES:
        module = keras
        for part in namespace.split("."):
            module = getattr(module, part, None)
        for name, member in sorted(vars(module).items()) if module else ():
            if (inspect.isclass(member) or inspect.isfunction(member)) and name[0] != "_":
                yield f"keras.{namespace}.{name}", member


def public_members(module: ModuleType, path: str = "keras") -> Iterator[tuple[str, Any]]:
    """Yield those of a namespace, and then those of the namespaces below it."""
    members = [(name, x) for name, x in sorted(vars(module).items()) if name[0] != "_"]
    for name, member in members:
        if inspect.isclass(member) or inspect.isfunction(member):
            yield f"{path}.{name}", member
    for name, member in members:
        is_below = inspect.ismodule(member) and member.__name__.endswith(f"{path[5:]}.{name}")
        if is_below and member.__name__.startswith("keras.") and name not in ("src", "api"):
            yield from public_members(member, f"{path}.{name}")


def _user_members(modules: list[ModuleType]) -> Iterator[tuple[str, Any]]:
    for module in modules:
        for name, member in vars(module).items():
            is_code = inspect.isclass(member) or inspect.isfunction(member)
            package = module.__name__.partition(".")[0]
            if is_code and str(member.__module__).partition(".")[0] == package and name[0] != "_":
                yield f"{module.__name__}.{name}", member
                home, own_name = member.__module__, member.__name__
                if vars(sys.modules.get(home, module)).get(own_name) is member:
                    yield f"{home}.{own_name}", member


def _kind(member: Any) -> ApiKind:
    return _KINDS.get(role_of(member), "callable") if inspect.isclass(member) else "function"


def _constructor(member: Any, kind: ApiKind, is_the_users: bool) -> tuple[Parameter, ...]:
    """The user's class may hand any argument up to its bases."""
    inherited: dict[str, Any] = {}
    for base in member.__mro__[1:]:
        is_open = is_the_users and base not in BASES and base is not keras.Model
        taken = (p for p in _parameters(base.__init__)[1:] if not p.variadic)
        inherited = {
            p.name: p.default for p in taken if is_open or p.name in _HANDED_UP
        } | inherited
    own = _parameters(member.__init__, _INHERITED.get(kind, {}) | inherited)[1:]
    return tuple(p for p in own if not (is_the_users and p.variadic))


def describe(member: Any, names: list[str]) -> Api:
    own = f".{member.__name__}"
    name = next((each for each in names if each.endswith(own)), names[0])
    aliases = tuple(each for each in names if each != name)
    kind = _kind(member)
    if kind == "function":
        return Api(name, kind, aliases, call=_parameters(member), sites=_sites({"call": member}))
    init = _constructor(member, kind, not name.startswith("keras."))
    methods = {n: method for n, method in METHODS.get(kind, {}).items() if _implements(member, n)}
    attributes = ATTRIBUTES.get(kind, ())
    if kind == "object":
        return Api(name, kind, aliases, init, sites=_sites({"call": member.__init__}))
    entry = getattr(member, _ENTRIES.get(kind, "__call__"))
    if entry is keras.Model.call:  # Once made, it will be a functional model.
        entry = _functional_call()
    call = methods["apply"].parameters[:1] if kind == "optimizer" else _parameters(entry)[1:]
    if kind == "layer" and "training" not in (parameter.name for parameter in call):
        call += (Parameter("training", keyword_only=True, inherited=True),)
    if kind == "metric":
        methods["update_state"] = Method(call)
    found = {each: getattr(member, each) for each in _METHODS if hasattr(member, each)}
    sites = _sites(found if kind == "metric" else {"call": entry} | found)
    sites = {n: x for n, x in sites.items() if not (n in _IF_OVERRIDDEN and x.is_in_keras)}
    is_model = issubclass(member, keras.Model)
    is_abstract = inspect.isabstract(member) or entry in _UNIMPLEMENTED
    api = Api(name, kind, aliases, init, call, methods, attributes, sites)
    api = replace(api, constructor=_sites({"": member.__init__}).get(""))
    if not name.startswith("keras."):
        api = replace(api, has_assets=hasattr(member, "save_assets"))
    return replace(api, is_model=is_model, is_abstract=is_abstract)


def _functional_call() -> Any:
    """The class of functional models has no public name."""
    return next(x for x in keras.Model.__subclasses__() if issubclass(x, keras.Function)).call


def _implements(member: type, method: str) -> bool:
    if method == "quantize":  # Every layer inherits one, which needs the layer to give a geometry.
        return bool(vars(member).keys() & {"quantize", "_quantization_geometry"})
    return hasattr(member, method)


def _parameters(function: Any, inherited: dict[str, Any] | None = None) -> tuple[Parameter, ...]:
    found: dict[str, Parameter] = {}
    try:
        signature = inspect.signature(function)
    except ValueError:  # It is written in C.
        return ()
    for name, given in signature.parameters.items():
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
