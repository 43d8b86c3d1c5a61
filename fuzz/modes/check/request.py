"""Reads what the user typed (a name, `--init`, `--input`)."""

import ast
import contextlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from kerasfuzz.corpus.api import Api, Catalog
from kerasfuzz.corpus.encoding import value_from_data
from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.values import Arguments, Value
from kerasfuzz.corpus.yaml_form import parse_typed
from kerasfuzz.fuzz.executor.user_code import SAVED_MODEL, UserModule, name_of_saved, with_name
from kerasfuzz.fuzz.modes.check.inputs import Input
from kerasfuzz.fuzz.modes.check.properties import PROPERTIES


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


def _property(text: str) -> str:
    if (name := re.sub(r"[-_ ]+", " ", text.strip().lower())) not in PROPERTIES:
        hint = did_you_mean(name, PROPERTIES) or f"; one of {', '.join(PROPERTIES)}"
        raise InputError(f"--accept {text}: no such property{hint}")
    return name


@dataclass(frozen=True)
class Request:
    """One class, function or saved model, or without a `name` all the classes of a module."""

    module: UserModule
    name: str
    init: Arguments
    inputs: list[Input]
    # The properties whose failures are meant.
    accepted: tuple[str, ...] = ()

    @classmethod
    def parse(
        cls,
        subject: str,
        init: Iterable[str] = (),
        inputs: Iterable[str] = (),
        accepted: Iterable[str] = (),
    ) -> "Request":
        given = _init(init), list(map(Input.parse, inputs)), tuple(map(_property, accepted))
        if subject.endswith(SAVED_MODEL):
            module, _, name = name_of_saved(subject).partition(".")
            return cls(UserModule(subject, module, Path.cwd()), name, *given)
        if subject.endswith((".h5", ".hdf5")) and Path(subject).is_file():
            raise InputError(f"{subject}: an HDF5 file has no safe mode; save it as .keras")
        request = cls(*with_name(subject), given[0], given[1], given[2])
        if not request.name and any(given[:2]):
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
        """Return its public classes and functions, those of the modules below it too."""
        own = (catalog[x] for x in catalog.names if x.startswith(f"{self.module.name}."))
        return list({api.name: api for api in own}.values())

    def api(self, catalog: Catalog) -> Api:
        prefix = f"{self.module.name}."
        own = (name for name in catalog.names if name.startswith(prefix))
        offered = [name.removeprefix(prefix) for name in own if catalog[name].role]
        if self.name not in offered:
            listed = f"; it has {', '.join(offered[:8])}" if offered else ""
            raise InputError(
                f"{self.module.text} defines nothing that Keras calls by the name {self.name}"
                f"{did_you_mean(self.name, offered) or listed}"
            )
        return catalog[prefix + self.name]
