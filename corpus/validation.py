"""Decides whether a program may be rendered: it is small, and names only what the catalog has."""

import contextlib
import math
import re
from collections.abc import Iterable
from dataclasses import replace

from kerasfuzz.corpus.api import Api, Catalog, Parameter
from kerasfuzz.corpus.blocks import blocks_of, graph_of
from kerasfuzz.corpus.calls import set_up_steps
from kerasfuzz.corpus.encoding import check_rank, key_of, refuse
from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.habits import objection
from kerasfuzz.corpus.program import MODEL, SCOPES, Program, Step
from kerasfuzz.corpus.values import (
    Address,
    Arguments,
    File,
    Function,
    Object,
    Ref,
    Value,
    children,
    find,
    map_each,
    tensors,
    walk,
)

MAX_ELEMENTS = 5_000_000  # In all tensors together: a batch of 32 images of 224 by 224.
MAX_WEIGHTS = 2**29  # As float32 they would fill all the memory that a worker gives a script.

_FLOATX = ("float32", "float16", "bfloat16", "float64")
SETTINGS = {
    "image_data_format": ("channels_last", "channels_first"),
    "floatx": _FLOATX,
    "dtype_policy": (*_FLOATX, "mixed_float16", "mixed_bfloat16"),
    "x64_mode": ("off", "explicit_x64"),
}

# Given text, which a step could also compute, Keras opens a file for these.
_PATH_PARAMETERS = ("vocabulary", "idf_weights")
FILE_PARAMETERS = ("filepath", "filename", "backup_dir")
# Text that was surely meant as another value. Keras would take "no" and "false" for true.
_MISTYPED = re.compile(
    r"(yes|no|on|off|true|false|0x[\da-f]+)[,;]?|(none|null)[,;]"  # With Python's comma too
    r"|[\W_]*+\d[\W\d_e]*+"  # No word in it: 0,5 and 1_000 and 1./255 and a quoted tuple
    r"|[(\[]\W*[)\]]|[\u2018\u201c].*",  # An empty tuple, and a word processor's quotes
    re.IGNORECASE,
)
# Parameters whose names end so take any text.
_ANY_TEXT = ("name", "token", "separator", "subscripts", "equation", "pattern", "bias_axes")
# And these take some, although they may have no default that shows it.
_SOME_TEXT = (
    *("dtype", "format", "mode", "method", "padding", "reduction", "average", "ord", "signature"),
    *("activation", "initializer", "regularizer", "constraint", "optimizer", "loss", "metrics"),
    *("vocabulary", "mask_value", "exclude_layers", "platforms", "source", "target", *_ANY_TEXT),
)
# The kinds of object that these arguments of `compile` take. Keras also takes a loss as a metric.
_KINDS_COMPILED = {"loss": ("loss",), "metrics": ("metric", "loss")}
# A short name such as `normalize` or `dropout` means one of these families only if no other has it.
_NAMED_IN_FULL = (
    *("random", "utils", "callbacks", "saving", "models", "distribution", "Model"),
    *("tree", "quantizers"),
)
# Whole numbers that size no weight.
NOT_SIZES = (
    *("seed", "salt", "mask_value", "ignore_class", "value_range", "sampling_rate"),
    *("vocabulary", "max_tokens", "num_bins"),
)


class NotInThisKeras(InputError):
    """The program names an API or a parameter that the catalog lacks."""

    def __init__(self, message: str, api: str, parameter: str | None = None) -> None:
        super().__init__(message)
        self.api, self.parameter = api, parameter


def validated(program: Program, catalog: Catalog) -> Program:
    """Return `program` with every name in full, or raise an `InputError` that gives the key."""
    check_limits(program)
    _check_settings(program.settings)
    steps: dict[str, Step] = {}
    for step in program.steps:
        steps[step.name] = _validated_step(step, steps, catalog)
    # Format 1 does not say whether its target is a class or a function.
    functions = {n: s.api for n, s in steps.items() if _makes(s, catalog, "function")}
    program = program.with_steps(
        replace(step, api=functions[step.receiver], receiver="")
        if step.receiver in functions
        else step
        for step in steps.values()
        if step.name not in functions
    )
    _check_habits(program, catalog)
    return program


def usable(programs: Iterable[Program | None], catalog: Catalog) -> list[Program]:
    """Return those that are valid. One from another Keras may name what this one lacks."""
    found = []
    for program in filter(None, programs):
        with contextlib.suppress(InputError):
            found.append(validated(program, catalog))
    return found


def read_as_text(program: Program, catalog: Catalog) -> list[str]:
    """Name the text that a validated program gives where none is taken. That may be on purpose."""
    found = []
    for step in (step for step in program.steps if step.verb != "value"):
        callees = [(step.key, step.args, *_signature(step, program.by_name, catalog))]
        for at, x in find(Object, step).items():
            callees.append(((*step.key, *at), x.init, catalog[x.name], catalog[x.name].init))
        for key, args, api, parameters in callees:
            for name in (p.name for p in parameters if p.name in args and _takes_no_text(p, api)):
                items = (at for at in find(str, args[name]) if all(type(i) is int for i in at))
                found += [f"{key_of((*key, name, *at))} was read as text" for at in items]
    return found


def _takes_no_text(parameter: Parameter, api: Api) -> bool:
    if parameter.choices is not None or find(str, parameter.default):
        return False
    if re.search("str|Literal", parameter.annotation):
        return False
    if parameter.default is not None or re.search("int|float|bool", parameter.annotation):
        return True
    return api.family != "user" and not parameter.name.endswith(_SOME_TEXT)


def _is_mistyped(value: Value, parameter: Parameter) -> bool:
    takes_such = isinstance(parameter.default, str) and _MISTYPED.fullmatch(parameter.default)
    if takes_such or parameter.name.endswith(_ANY_TEXT) or "str" in parameter.annotation:
        return False
    return isinstance(value, str) and bool(_MISTYPED.fullmatch(value.strip()))


def _makes(step: Step, catalog: Catalog, *kinds: str) -> bool:
    return step.verb == "new" and catalog[step.api].kind in kinds


def _callee_key(step: Step) -> Address:
    if step.key[-1:] == ("args",):
        return (*step.key[:-1], step.verb)
    return ("target",) if step.key == ("init",) else step.key


def _validated_step(step: Step, earlier: dict[str, Step], catalog: Catalog) -> Step:
    if step.verb != "value":
        api, parameters = _signature(step, earlier, catalog)
        args = by_name(step.args, parameters)
        _check_parameters(args, api, parameters, step.key)
        step = replace(step, api="" if step.receiver else api.name, args=args)
    for address, value in walk(step.args, step.key):
        _check_harmless(address, value)
        if isinstance(value, Ref):
            _check_ref(value, address, step, earlier, catalog)
    for form in (Function, Object):
        step = map_each(form, step, lambda at, x: _with_full_name(x, at, catalog), step.key)
    if step.verb == "model":
        _check_model(step, earlier)
    for name, kinds in _KINDS_COMPILED.items() if step.method == "compile" else ():
        for at, part in find(Object, step.args.get(name)).items():
            if all(isinstance(key, int) for key in at) and catalog[part.name].kind not in kinds:
                refuse((*step.key, name, *at), f"{part.name} is not a {kinds[0]}")
    return step


def _signature(
    step: Step, earlier: dict[str, Step], catalog: Catalog
) -> tuple[Api, tuple[Parameter, ...]]:
    key, made = _callee_key(step), earlier.get(step.receiver)
    if not made:
        api = _resolve(step.api, catalog, key_of(key))
        if step.verb == "model":
            return api, api.init
        if api.name == MODEL or (step.verb == "new" and api.kind == "model"):
            refuse(key, f"{api.name} is only for a `model` step and the steps after it")
        if api.kind == "method":
            refuse(key, f"{api.name} is no function: see docs/reference.md for what a model can do")
        if step.verb == "call" and api.kind not in ("function", "model"):
            refuse(key, f"{api.name} is a class: make it in a `new` step, and call that")
        return api, api.init if step.verb == "new" else api.call
    if not made.api or (made.verb == "call" and catalog[made.api].kind != "model"):
        refuse(key, f"{made.name} is a result, not an object")
    api = catalog[MODEL if catalog[made.api].kind == "model" else made.api]
    if not step.method:
        if api.kind == "object":
            refuse(_callee_key(made), f"{api.name} cannot be called; it can only be an argument")
        if api.kind == "optimizer" and not set_up_steps(
            Program(tuple(earlier.values())), made.name, api
        ):
            refuse(key, "an optimizer is called only after a `build` with tensors as its variables")
        return api, api.call
    if step.method not in api.methods:
        listed = f"; it has {', '.join(api.methods) or 'none'}"
        hint = did_you_mean(step.method, api.methods) or listed
        message = f"{key_of(key)}: {api.name} has no such method that a case may call{hint}"
        raise NotInThisKeras(message, api.name, step.method)
    return api, api.methods[step.method].parameters


def by_name(args: Arguments, parameters: tuple[Parameter, ...]) -> Arguments:
    """Arguments that were given by position have the keys "0", "1" and so on."""
    left, named = dict(args), {}
    for position, parameter in enumerate(parameters):
        if parameter.variadic and str(position) in left:
            named[parameter.name] = [left.pop(key) for key in list(left) if key.isdigit()]
        elif str(position) in left:
            named[parameter.name] = left.pop(str(position))
    return named | left


def _check_ref(
    ref: Ref, address: Address, step: Step, earlier: dict[str, Step], catalog: Catalog
) -> None:
    source = earlier[ref.name]
    api = catalog[source.api] if source.api else None
    if _makes(source, catalog, "function"):
        refuse(address, f"write {{function: {source.api}}}")
    if step.verb == "new" and not (source.is_literal or source.verb == "new"):
        refuse(address, "objects are made first, so a constructor cannot take a computed result")
    if ref.path and source.is_literal:
        refuse(address, f"{ref.name} is one tensor, and has no parts")
    if ref.path and api and api.kind != "function" and ref.path[0] not in api.attributes:
        listed = ", ".join(api.attributes) or "none"
        refuse(address, f"{api.name} has no such attribute that a case may read; it has {listed}")


def _check_model(step: Step, earlier: dict[str, Step]) -> None:
    for name in ("inputs", "optional", "outputs"):
        ends, is_input = step.args.get(name, []), name != "outputs"
        leaves = [x for _, x in walk([ends]) if not isinstance(x, list | dict)]
        ends = (
            list(children(ends).values()) if is_input and isinstance(ends, list | dict) else leaves
        )
        sources = [earlier[end.name] for end in ends if isinstance(end, Ref)]
        fitting = [s for s in sources if (s.is_literal if is_input else s.verb == "call")]
        is_one = name != "optional" or isinstance(step.args.get(name, Ref("")), Ref)
        if len(fitting) < len(ends) or not is_one:
            wanted = "a tensor's `value`" if is_input else "a `call`"
            several = ", or a list or a dict of them" if name != "optional" else ""
            refuse((*step.key, name), f"expected {{ref: NAME}} of {wanted} step{several}")
    if not isinstance(step.args.get("habits", {}), dict):
        refuse((*step.key, "habits"), "expected {dict: {HABIT: VALUE}}")
    is_a_list = isinstance(step.args.get("blocks", []), list)
    if not is_a_list or not all(
        isinstance(x, dict) and find(Ref, x.get("calls")) for x in blocks_of(step)
    ):
        refuse((*step.key, "blocks"), "expected a list of {dict: {calls: [{ref: NAME}]}}")


def _check_habits(program: Program, catalog: Catalog) -> None:
    for step in program.models:
        written = [name for name in ("blocks", "habits", "style") if name in step.args]
        if written and (cause := objection(graph_of(program, step), catalog)):
            refuse((*step.key, written[0]), cause)


def _with_full_name(value: Function | Object, address: Address, catalog: Catalog) -> Value:
    api = _resolve(value.name, catalog, key_of(address))
    if api.kind in ("model", "method") or api.name in SCOPES:
        refuse(address, f"{api.name} cannot be an argument")
    if isinstance(value, Function) != (api.kind == "function"):
        form = "function" if api.kind == "function" else "object"
        refuse(address, f"write {{{form}: {api.name}}}")
    if isinstance(value, Object):
        _check_parameters(value.init, api, api.init, address)
    return replace(value, name=api.name)


def _resolve(name: str, catalog: Catalog, where: str) -> Api:
    if name in catalog:
        return catalog[name]
    ends = {catalog[full].name for full in catalog.names if full.endswith(f".{name}")}
    ends = {each for each in ends if catalog[each].family not in _NAMED_IN_FULL} or ends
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
            if name in api.set_up:
                hint = "; it is a method"
            elif name in api.parameters:
                owner = "constructor" if api.section_of(name) == "init" else "call"
                hint = f"; it belongs to the {owner}"
            raise NotInThisKeras(f"{where}: {api.name} has no such parameter{hint}", api.name, name)
        if known[name].variadic and not isinstance(value, list | tuple):
            refuse((*address, name), "this parameter is variadic; give a list")
        if (choices := known[name].choices) and value not in choices:
            refuse((*address, name), f"expected one of {', '.join(choices)}")
        if name in FILE_PARAMETERS and not isinstance(value, File):
            refuse((*address, name), "file paths are refused; write {file: NAME}")
        if _is_mistyped(value, known[name]):
            forms = "true, false, 0.5, -1 or (2, 3), with no quotes, arithmetic or comma after"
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


def _check_harmless(address: Address, value: Value) -> None:
    if isinstance(value, dict) and "class_name" in value:
        refuse(address, "serialized objects are refused; write {object: NAME, init: {...}}")
    if isinstance(value, str | Ref) and address[-1] in _PATH_PARAMETERS:
        refuse(address, "file paths are refused; give the contents as a list")


def check_limits(program: Program) -> None:
    """Refuse only what no real model comes near. A worker's limit on memory stops the rest."""
    elements = 0
    for step in program.steps:
        for at, tensor in tensors(step).items():
            elements += math.prod(size or 1 for size in tensor.shape)
            check_rank(tensor.rank, (*step.key, *at))
            if elements > MAX_ELEMENTS:
                cause = f"the tensors hold more than the limit of {MAX_ELEMENTS} elements"
                refuse((*step.key, *at), cause)
        for at, made in find(Object, Object("", step.args) if step.verb == "new" else step).items():
            sizes = [n for key, n in find(int, made).items() if key[0] not in NOT_SIZES and n > 0]
            if math.prod(sorted(sizes)[-2:]) > MAX_WEIGHTS:
                cause = f"these sizes could make more than the limit of {MAX_WEIGHTS} weights"
                refuse((*step.key, *at), cause)
