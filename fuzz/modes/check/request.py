"""Reads what the user typed (a name, `--init`, `--input`)."""

import ast
import contextlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from kerasfuzz.corpus.api import Api, Catalog
from kerasfuzz.corpus.data import DTYPES, INTEGERS
from kerasfuzz.corpus.encoding import value_from_data
from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.validation import check_limits
from kerasfuzz.corpus.values import Arguments, Shape, Tensor, Value
from kerasfuzz.corpus.yaml_form import parse_typed
from kerasfuzz.fuzz.executor.user_code import SAVED_MODEL, UserModule, name_of_saved, with_name

_KINDS = ("layer", "loss", "metric", "optimizer")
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
        try:
            check_limits(Program((Step("value", "x", {"value": Tensor(shape, dtype)}),)))
        except InputError:
            raise InputError(f"--input {text}: too large; small ones show faults too") from None
        return cls.of(shape, dtype, match["name"] or "")

    @classmethod
    def of(cls, shape: Shape, dtype: str, name: str = "") -> "Input":
        tensor = Tensor(shape, dtype)
        if dtype in INTEGERS:  # They may be indices or labels, and only these two are surely valid.
            tensor = replace(tensor, values=tuple(i % 3 % 2 for i in range(tensor.size)))
        return cls(name, tensor)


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
    """One class, function or saved model, or without a `name` all the classes of a module."""

    module: UserModule
    name: str
    init: Arguments
    inputs: list[Input]

    @classmethod
    def parse(cls, subject: str, init: Iterable[str] = (), inputs: Iterable[str] = ()) -> "Request":
        given = _init(init), list(map(Input.parse, inputs))
        if subject.endswith(SAVED_MODEL):
            module, _, name = name_of_saved(subject).partition(".")
            return cls(UserModule(subject, module, Path.cwd()), name, *given)
        if subject.endswith((".h5", ".hdf5")) and Path(subject).is_file():
            raise InputError(f"{subject}: an HDF5 file has no safe mode; save it as .keras")
        request = cls(*with_name(subject), *given)
        if not request.name and any(given):
            raise InputError(f"--init and --input are for one class: name it, as in {subject}:NAME")
        return request

    @property
    def is_a_file(self) -> bool:
        return self.module.text.endswith(SAVED_MODEL)

    @property
    def imports(self) -> list[str]:
        """What the workers must import. They have Keras already."""
        if self.module.package == "keras":
            return []
        is_named = self.name and not self.is_a_file  # It may be a function that returns a model.
        return [f"{self.module.text}:{self.name}" if is_named else self.module.text]

    def apis(self, catalog: Catalog) -> list[Api]:
        """Return its public classes, those of the modules below it too."""
        own = (catalog[x] for x in catalog.names if x.startswith(f"{self.module.name}."))
        return list({api.name: api for api in own if api.kind in _KINDS}.values())

    def api(self, catalog: Catalog) -> Api:
        prefix = f"{self.module.name}."
        own = (name for name in catalog.names if name.startswith(prefix))
        offered = [name.removeprefix(prefix) for name in own if catalog[name].kind in _KINDS]
        if self.name not in offered:
            listed = f"; it has {', '.join(offered[:8])}" if offered else ""
            raise InputError(
                f"{self.module.text} defines no layer, model, loss, metric or optimizer {self.name}"
                f"{did_you_mean(self.name, offered) or listed}"
            )
        return catalog[prefix + self.name]
