"""Reads what the user typed (a name, `--init`, `--input`) and makes a running example of it."""

import ast
import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from corpus.api import Api, Catalog
from corpus.calls import Call
from corpus.data import DTYPES, INTEGERS
from corpus.encoding import value_from_data
from corpus.errors import InputError, did_you_mean
from corpus.program import Program, Step
from corpus.script import expression
from corpus.validation import check_limits, validated
from corpus.values import Arguments, Object, Tensor, Value, placed, tensors
from corpus.yaml_form import parse_typed
from fuzz.executor.user_code import UserModule
from fuzz.executor.workers import Workers
from fuzz.modes.check.places import own_line
from fuzz.oracles.trial import Trial
from fuzz.targets.example import learn

_KINDS = ("layer", "loss", "metric")
# Tried in turn when there is no `--input`: sequences, features, images, token ids.
_USUAL_INPUTS = ("2,5,8", "2,8", "2,6,7,3", "2,5:int32")
_USUAL_LABELS = (("4,3",), ("4:int32", "4,3"))
_INPUT = re.compile(
    r"(?:(?P<name>\w+)=)?[(\[]?(?P<sizes>(?:None|\d+)(?:[,x]\d+)*),?[)\]]?(?::(?P<dtype>\w+))?"
)
# Stands for a batch size of None.
_SOME_BATCH = "2"


@dataclass(frozen=True)
class Input:
    # The parameter that it is for, or "" for the next one.
    name: str
    tensor: Tensor

    @classmethod
    def parse(cls, text: str) -> "Input":
        if not (match := _INPUT.fullmatch(text.replace(" ", ""))):
            raise InputError(
                f"--input {text}: expected a shape with the batch first, such as 2,5,8 or 2,5:int32"
            )
        shape = tuple(map(int, re.split("[,x]", match["sizes"].replace("None", _SOME_BATCH))))
        dtype = match["dtype"] or "float32"
        dtype = {"int": "int32", "float": "float32"}.get(dtype, dtype)
        if dtype not in DTYPES:
            hint = did_you_mean(dtype, DTYPES) or f"; one of {', '.join(DTYPES)}"
            raise InputError(f"--input {text}: unknown dtype{hint}")
        if 0 in shape:
            raise InputError(f"--input {text}: sizes start at 1")
        tensor = Tensor(shape, dtype)
        try:
            check_limits(Program((Step("value", "x", {"value": tensor}),)))
        except InputError:
            raise InputError(f"--input {text}: too large; small ones show faults too") from None
        if dtype in INTEGERS:  # They may be indices or labels, and only these two are surely valid.
            tensor = replace(tensor, values=tuple(i % 3 % 2 for i in range(tensor.size)))
        return cls(match["name"] or "", tensor)


def _value(key: str, text: str) -> Value:
    """Read a Python literal, or else a case's YAML, in which a bare word is a string."""
    with contextlib.suppress(ValueError, SyntaxError):
        value = ast.literal_eval(text.strip())
        if not isinstance(value, set | bytes | complex):
            return value
    try:
        return value_from_data(parse_typed(text), ())
    except InputError as error:
        raise InputError(f"--init {key}: {error}") from None


def _init(words: Iterable[str]) -> Arguments:
    init: Arguments = {}
    for word in words:
        key, _, text = (part.strip() for part in word.partition("="))
        if not key.isidentifier() or not text:
            raise InputError(f"--init {word}: expected KEY=VALUE, such as units=4")
        if re.search(r",\s*\w+=", text) and text[0] not in "\"'":
            raise InputError(f"--init {word}: give each argument an --init of its own")
        if key in init:
            raise InputError(f"--init {key}: given twice")
        init[key] = _value(key, text)
    return init


@dataclass(frozen=True)
class Request:
    module: UserModule
    name: str
    init: Arguments
    inputs: list[Input]

    @classmethod
    def parse(cls, subject: str, init: Iterable[str] = (), inputs: Iterable[str] = ()) -> "Request":
        module, _, name = subject.rpartition(":")
        if not module or not name.isidentifier():
            raise InputError(f"{subject}: expected FILE.py:NAME or MODULE:NAME")
        return cls(UserModule.parse(module), name, _init(init), list(map(Input.parse, inputs)))

    @property
    def imports(self) -> list[str]:
        """What the workers must import. They have Keras already."""
        return [] if self.module.name.partition(".")[0] == "keras" else [self.module.text]

    def api(self, catalog: Catalog) -> Api:
        prefix = f"{self.module.name}."
        own = (name for name in catalog.names if name.startswith(prefix))
        offered = [name.removeprefix(prefix) for name in own if catalog[name].kind in _KINDS]
        if self.name not in offered:
            listed = f"; it has {', '.join(offered[:8])}" if offered else ""
            raise InputError(
                f"{self.module.text} defines no layer, loss or metric class {self.name}"
                f"{did_you_mean(self.name, offered) or listed}"
            )
        return catalog[prefix + self.name]


def _check_init(init: Arguments, api: Api) -> None:
    known = [parameter.name for parameter in api.init]
    for key in init:
        if key not in known:
            hint = did_you_mean(key, known) or f"; it takes {', '.join(known)}"
            raise InputError(f"--init {key}: {api.short_name} has no such parameter{hint}")
    if missing := [p.name for p in api.init if p.required and p.name not in init]:
        raise InputError(f"{api.short_name} needs {' '.join(f'--init {n}=VALUE' for n in missing)}")


def _calls(inputs: list[Input], api: Api) -> Iterator[Arguments]:
    """Yield each way to hand `inputs` to the call, the likeliest first."""
    named = {each.name: each.tensor for each in inputs if each.name}
    unnamed = [each.tensor for each in inputs if not each.name]
    known = [parameter.name for parameter in api.call]
    for name in named.keys() - known:
        raise InputError(f"--input {name}: {api.short_name} is called with {', '.join(known)}")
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


def _candidates(request: Request, api: Api) -> Iterator[Call]:
    usual = [(text,) for text in _USUAL_INPUTS] if api.kind == "layer" else _USUAL_LABELS
    guesses = [list(map(Input.parse, texts)) for texts in usual]
    for inputs in [request.inputs] if request.inputs else guesses:
        for call in _calls(inputs, api):
            yield Call(api, placed(request.init, "init"), placed(call, "call"))


def running_example(request: Request, workers: Workers) -> Call:
    """Return the first reading of `request` that runs on some backend, or say why none does."""
    api, reasons = request.api(workers.registry.catalog), []
    _check_init(request.init, api)
    for candidate in _candidates(request, api):
        program = validated(candidate.alone(), workers.registry.catalog)
        example = Call.at(program, program.calls[0], workers.registry.catalog)
        if not tensors(example.args):
            raise InputError(f"{api.short_name} takes no tensor, so nothing can be checked")
        learn(workers.registry, example)
        trial = Trial(workers, program, workers.backends)
        if trial.label.validity == "valid":
            return example
        eager = trial.script.without("symbolic", "weights")
        error = trial.run(eager, trial.backends[0]).error
        assert error
        place = own_line(request.module, error.frames)
        reasons.append(f"{in_brief(program)}: {error.headline}{f' ({place})' if place else ''}")
    if request.inputs:
        raise InputError(f"the example runs on no backend: {reasons[0]}")
    raise InputError(f"give an --input, since no usual shape runs; the first was {reasons[0]}")


def _briefly(value: Value) -> str:
    if isinstance(value, list) and tensors(value):
        return f"[{', '.join(map(_briefly, value))}]"
    if not isinstance(value, Tensor):
        return expression(value)
    sizes = ", ".join(map(str, value.symbolic_shape))
    notes = [value.fill, "masked" if value.keras_mask else None]
    return " ".join([*filter(None, notes), f"{value.dtype}[{sizes}]"])


def in_brief(program: Program) -> str:
    """Return the calls of one object in a line, such as `Gate(units=4)(x=float32[2, 5, 8])`."""
    steps = program.forward.calls
    calls = (", ".join(f"{n}={_briefly(x)}" for n, x in step.args.items()) for step in steps)
    init = program.by_name[steps[0].receiver].args
    instance = expression(Object(program.target.rpartition(".")[2], init))
    return instance + ", then ".join(f"({call})" for call in calls)
