"""Decides whether a case may be rendered: it is small, and names only what the catalog has."""

import math
import re
from dataclasses import replace

from corpus.api import Api, Catalog, Parameter
from corpus.encoding import check_rank, key_of, refuse
from corpus.errors import InputError, did_you_mean
from corpus.values import Address, Arguments, Case, Function, Object, Tensor, Value, put, walk

MAX_ELEMENTS = 100_000  # In all tensors together. Each is written out in the script.
MAX_WEIGHTS = 50_000_000  # Estimated; 200 MB of float32 is far beyond any minimal repro.
MAX_CALLS = 16  # For `then` and for `chain`.

SETTINGS = {
    "image_data_format": ("channels_last", "channels_first"),
    "floatx": ("float32", "float16", "bfloat16", "float64"),
    "dtype_policy": (
        "float32",
        "float16",
        "bfloat16",
        "float64",
        "mixed_float16",
        "mixed_bfloat16",
    ),
    "x64_mode": ("off", "explicit_x64"),
}
TRAIN_KEYS = ("loss", "y", "metrics", "sample_weight", "optimizer", "batch_size")

# Given a string, Keras opens a file for these.
_PATH_PARAMETERS = ("vocabulary", "idf_weights", "filepath")
# Text that was surely meant as another value. Keras would take "no" and "false" for true.
_MISTYPED = re.compile(
    r"yes|no|on|off|true|false"
    r"|[-+\u2212]?[.,]?\d[\d.,_ ]*+(e[-+]?\d+)?|0x[\da-f]+"  # 0,5 and 1_000 and a quoted number
    r"|[(\[][^a-z]*[)\]]|[\u2018\u201c].*",  # A quoted tuple, and a word processor's quotes
    re.IGNORECASE,
)
# Parameters whose names end so take any text.
_TEXT_PARAMETERS = ("name", "token", "separator")
# Whole numbers that size no weight.
_NOT_SIZES = ("seed", "mask_value", "ignore_class", "value_range", "salt", "sampling_rate")


class NotInThisKeras(InputError):
    """The case names an API or a parameter that the catalog lacks."""

    def __init__(self, message: str, api: str, parameter: str | None = None) -> None:
        super().__init__(message)
        self.api, self.parameter = api, parameter


def validated(case: Case, catalog: Catalog) -> Case:
    """Return `case` with every name in full, or raise an `InputError` that gives the key."""
    check_limits(case)
    api = _resolve(case.target, catalog, "target")
    if api.kind == "object":
        refuse(("target",), f"{api.name} cannot be called; it can only be an argument")
    _check_parameters(case.init, api, api.init, ("init",))
    _check_parameters(case.prepare, api, api.prepare, ("prepare",))
    for index, call in enumerate(case.calls):
        _check_parameters(call, api, api.call, ("then", index - 1) if index else ("call",))
    _check_settings(case.settings)
    _check_training(case)
    for address, value in list(walk(case)):
        _check_harmless(address, value)
        if isinstance(value, Function | Object):
            case = _with_full_name(case, address, value, catalog)
    _check_model(case, api, catalog)
    return replace(case, target=api.name)


def _with_full_name(
    case: Case, address: Address, value: Function | Object, catalog: Catalog
) -> Case:
    api = _resolve(value.name, catalog, key_of(address))
    if isinstance(value, Function) != (api.kind == "function"):
        form = "function" if api.kind == "function" else "object"
        refuse(address, f"write {{{form}: {api.name}}}")
    if isinstance(value, Object):
        _check_parameters(value.init, api, api.init, address)
    if value.name == api.name:
        return case
    renamed: Case = put(case, address, replace(value, name=api.name))
    return renamed


def _resolve(name: str, catalog: Catalog, where: str) -> Api:
    if name in catalog:
        return catalog[name]
    ends = {catalog[full].name for full in catalog.names if full.endswith(f".{name}")}
    if len(ends) == 1:
        return catalog[ends.pop()]
    if ends:
        raise InputError(f"{where}: {name} is ambiguous: {' or '.join(sorted(ends))}")
    known = catalog.names if "." in name else [api.short_name for api in catalog.apis.values()]
    raise NotInThisKeras(f"{where}: unknown name {name!r:.80}{did_you_mean(name, known)}", name)


def _check_parameters(
    arguments: Arguments, api: Api, parameters: tuple[Parameter, ...], address: Address
) -> None:
    known = {parameter.name: parameter for parameter in parameters}
    for name, value in arguments.items():
        if name not in known:
            where = key_of((*address, name))
            hint = did_you_mean(name, known)
            if name in api.parameters:
                hint = f"; it belongs under `{api.section_of(name)}`"
            raise NotInThisKeras(f"{where}: {api.name} has no such parameter{hint}", api.name, name)
        if known[name].variadic and not isinstance(value, list | tuple):
            refuse((*address, name), "this parameter is variadic; give a list")
        takes_text = name.endswith(_TEXT_PARAMETERS)
        if isinstance(value, str) and not takes_text and _MISTYPED.fullmatch(value.strip()):
            forms = "true, false, 0.5, -1 or (2, 3), without quotes"
            refuse((*address, name), f"{value!r:.40} is text here; write values like {forms}")
    for name, parameter in known.items():
        if parameter.required and name not in arguments:
            refuse((*address, name), f"missing; {api.name} requires it")


def _check_settings(settings: Arguments) -> None:
    for name, value in settings.items():
        if name not in SETTINGS:
            refuse(("settings", name), f"unknown setting{did_you_mean(name, SETTINGS)}")
        if value not in SETTINGS[name]:
            refuse(("settings", name), f"expected one of {', '.join(SETTINGS[name])}")


def _check_model(case: Case, api: Api, catalog: Catalog) -> None:
    if case.is_model and (api.kind != "layer" or case.then):
        refuse(("train" if case.train else "chain",), "needs a layer as its target, and no `then`")
    parts: list[tuple[Address, Value, str]] = [
        *((("chain", i), link, "layer") for i, link in enumerate(case.chain)),
        *(
            (("train", "metrics", i), x, "metric")
            for i, x in enumerate(case.train.get("metrics", ()))
        ),
        (("train", "loss"), case.train.get("loss"), "loss"),
    ]
    for address, part, kind in parts:
        # Keras also takes a loss as a metric.
        kinds = (kind, "loss") if kind == "metric" else (kind,)
        if isinstance(part, Object) and catalog[part.name].kind not in kinds:
            refuse(address, f"{part.name} is not a {kind}")


def _check_training(case: Case) -> None:
    for name in case.train:
        if name not in TRAIN_KEYS:
            refuse(("train", name), f"unknown key{did_you_mean(name, TRAIN_KEYS)}")
    if not case.train:
        return
    for name, form in (("loss", Object | Function), ("y", Tensor)):
        if not isinstance(case.train.get(name), form):
            refuse(
                ("train", name),
                f"expected {'a tensor' if name == 'y' else 'an object or a function'}",
            )
    batch_size = case.train.get("batch_size", 1)
    if type(batch_size) is not int or batch_size < 1:
        refuse(("train", "batch_size"), "expected a whole number from 1")
    if not isinstance(case.train.get("metrics", []), list):
        refuse(("train", "metrics"), "expected a list")


def _check_harmless(address: Address, value: Value) -> None:
    if isinstance(value, dict) and len(address) > 1 and "class_name" in value:
        refuse(address, "serialized objects are refused; write {object: NAME, init: {...}}")
    if isinstance(value, str) and address[-1] in _PATH_PARAMETERS:
        refuse(address, "file paths are refused; give the contents as a list")


def check_limits(case: Case) -> None:
    if max(len(case.then), len(case.chain)) > MAX_CALLS:
        refuse(("then" if case.then else "chain",), f"longer than the limit of {MAX_CALLS}")
    elements, widest = 0, 1
    values = list(walk(case))
    for address, value in values:
        if isinstance(value, Tensor):
            elements += math.prod(size or 1 for size in value.shape)
            widest = max((widest, *value.shape))
            check_rank(value.rank, address)
            if elements > MAX_ELEMENTS:
                refuse(address, f"the tensors hold more than the limit of {MAX_ELEMENTS} elements")
    constructors = [(at, value.init) for at, value in values if isinstance(value, Object)]
    for address, init in [(("init",), case.init), *constructors]:
        if _estimated_weights(init, widest) > MAX_WEIGHTS:
            refuse(address, f"these sizes could make more than the limit of {MAX_WEIGHTS} weights")


def _estimated_weights(init: Arguments, widest_input: int) -> int:
    """A weight's shape is made of constructor sizes and input sizes: multiply the largest."""
    sizes = sorted(
        value
        for address, value in walk(init)
        if type(value) is int and value > 0 and address[0] not in _NOT_SIZES
    )
    largest = max(sizes, default=1)
    return max(math.prod(sizes[-4:]) * widest_input, largest * largest)
