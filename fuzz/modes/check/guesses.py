"""Example calls from what the user typed, from a model's own inputs, and from a signature."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kerasfuzz.corpus.api import Api, Parameter
from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.values import Arguments, Tensor, Value, placed, tensors
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.inputs import Input, tensor_of
from kerasfuzz.fuzz.targets.guessing import typical

# Tried in turn when there is no `--input`: sequences, features, images, token ids.
_USUAL_INPUTS = ("2,5,8", "2,8", "2,6,7,3", "2,5:int32")
_USUAL_LABELS = (("4,3",), ("4:int32", "4,3"), ("2,6,7,3",))
# Kernels of `Dense` and `Conv2D`, and a bias.
_USUAL_WEIGHTS = (("4,3",), ("3,3,2,4",), ("4",))
_USUAL: dict[str, Sequence[tuple[str, ...]]] = {
    **dict.fromkeys(("layer", "activation"), tuple((x,) for x in _USUAL_INPUTS)),
    **dict.fromkeys(("loss", "metric"), _USUAL_LABELS),
    **dict.fromkeys(("initializer", "regularizer", "constraint"), _USUAL_WEIGHTS),
    "optimizer": [("4,3", "3")],
    "callback": [("5,3",)],
}
_SOME_STEP = Tensor((), "int32", (3,))
# Tried in turn for each size that a model leaves open, but the batch's.
_OPEN_SIZES = (8, 32, 128)
# By what its name ends in, a value for a required argument. They fit the usual inputs.
_BY_NAME = {
    r"heads|groups|stride|strides|factor|rank": 2,
    r"(kernel|pool|window|patch)_size": 2,
    r"(dim|dims|size|units|width|depth|length|len|filters|channels|features|classes)|num_\w+": 8,
    r"rate|dropout|prob|probability|lr": 0.1,
    r"steps|epochs": 10,
}
_INPUTS_OF_A_MODEL = """\
functional = getattr({model}, "_functional", None) or {model}
is_a_model = isinstance({model}, keras.Model)
inputs = getattr(functional, "_inputs_struct", None)"""


def required_value(parameter: Parameter) -> Value | None:
    """Guess by the hint and by the name. Only a whole module's check does, with nobody to ask."""
    hinted = typical(parameter)
    by_name = (x for end, x in _BY_NAME.items() if re.fullmatch(f"(.*_)?({end})", parameter.name))
    found = next(by_name, None)
    return found if found and (hinted is None or type(hinted) is type(found)) else hinted


def _calls(inputs: list[Input], api: Api) -> Iterator[Arguments]:
    """Yield each way to hand `inputs` to the call, the likeliest first."""
    named = {each.name: each.value for each in inputs if each.name}
    unnamed = [each.value for each in inputs if not each.name]
    known = [parameter.name for parameter in api.call]
    if unknown := named.keys() - known:
        if unnamed or len(named) == 1 or not known:
            raise InputError(
                f"--input {min(unknown)}: {api.short_name} is called with {', '.join(known)}"
            )
        # The names are the keys of a dict, but for any that a later parameter has.
        later = {name: x for name, x in named.items() if name in known[1:]}
        if later:
            yield {known[0]: {name: x for name, x in named.items() if name not in later}} | later
        yield {known[0]: named}
        return
    free = [p for p in api.call if p.name not in (*named, "training")]
    required = [parameter.name for parameter in free if parameter.required]
    if free and free[0].variadic:
        yield {free[0].name: unnamed} | named
    elif len(unnamed) <= len(required):  # The last shape serves for the rest, as for y_pred.
        yield dict(zip(required, unnamed + unnamed[-1:] * len(required), strict=False)) | named
    else:
        takes_a_list = len(required) == 1
        positional = [parameter.name for parameter in free if parameter.name != "mask"]
        if len(unnamed) <= len(positional):
            yield dict(zip(positional, unnamed, strict=False)) | named
        elif not takes_a_list:
            raise InputError(f"too many --input: {api.short_name} takes {', '.join(known)}")
        if takes_a_list:
            yield {required[0]: unnamed} | named


def _of_the_model(api: Api, init: Arguments, workers: Workers) -> list[Leaf]:
    """Return the inputs that a Functional or built Sequential model was made with."""
    writer = Writer(Program((Step("new", "model", init, api.name),)), workers.registry.catalog)
    writer.construct()
    writer.add("call", _INPUTS_OF_A_MODEL.format(model=writer.variable("model")))
    script, reasons = writer.script("is_a_model", "inputs", traceable=False), []
    for backend in workers.backends:
        outcome = workers.run(script, backend)
        if outcome.error:
            reasons.append(outcome.error.headline)
        elif not outcome.values["is_a_model"][0].data:
            raise InputError(f"{api.short_name} does not return a Keras model")
        else:
            return outcome.values["inputs"]
    raise InputError(f"{api.file or api.short_name} gives a model on no backend: {reasons[0]}")


def _like(leaves: list[Leaf], size: int) -> Value:
    def tensor(leaf: Leaf) -> Tensor:
        sizes = (n or (size if axis else 2) for axis, n in enumerate(leaf.shape))
        return tensor_of(tuple(sizes), leaf.dtype)

    keys = [ast.literal_eval(leaf.path[1:].partition("]")[0]) for leaf in leaves if leaf.path]
    if keys and isinstance(keys[0], str):
        return dict(zip(keys, map(tensor, leaves), strict=True))
    return list(map(tensor, leaves)) if len(leaves) > 1 else tensor(leaves[0])


def _arguments(
    api: Api, init: Arguments, inputs: list[Input], workers: Workers
) -> Iterator[Arguments]:
    leaves = _of_the_model(api, init, workers) if api.is_model else []
    if leaves and not inputs:
        is_open = any(None in leaf.shape[1:] for leaf in leaves)
        yield from ({api.call[0].name: _like(leaves, n)} for n in _OPEN_SIZES[: 1 + 2 * is_open])
        return
    if api.role == "schedule":
        yield {api.call[0].name: _SOME_STEP}
        return
    for each in [inputs] if inputs else (list(map(Input.parse, x)) for x in _USUAL[api.role]):
        given = list(tensors([x.value for x in each]).values())
        if api.role == "optimizer":
            yield {"grads": [replace(x, fill="signed") for x in given]}
        elif api.role == "initializer":
            told = {"dtype": given[0].dtype} if "dtype" in api.parameters else {}
            yield {api.call[0].name: given[0].shape} | told
        else:
            yield from _calls(each, api)


def guessed_calls(
    api: Api, init: Arguments, inputs: list[Input], workers: Workers
) -> Iterator[Call]:
    """Yield each reading of the `inputs`, or without any, the calls that usually work."""
    for args in _arguments(api, init, inputs, workers):
        is_optimizer = api.kind == "optimizer"
        built = {"build": [replace(x, fill=None) for x in args["grads"]]} if is_optimizer else {}
        yield Call(api, placed(init | built, "init"), placed(args, "call"))
