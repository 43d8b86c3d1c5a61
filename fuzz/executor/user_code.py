"""Locates what the user passed to `--import`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from kerasfuzz.corpus.errors import InputError

SAVED_MODEL = ".keras"
_OF_TESTS = re.compile(r"(.*\.)?(tests?|testing|conftest|test_\w*|\w*_test)(\..*)?")


def name_of_saved(file: str) -> str:
    """Return what a case calls the model in a file: runs/best-3.keras gives file.best_3."""
    return "file." + re.sub(r"\W", "_", Path(file).stem, flags=re.ASCII)


def is_a_test(module: str) -> bool:
    return bool(_OF_TESTS.fullmatch(module))


def is_public(module: str) -> bool:
    """Keras and its libraries keep what is private in `src`."""
    below = module.split(".")[1:]
    return not (is_a_test(".".join(below)) or any(x == "src" or x[0] == "_" for x in below))


def nearest_first(module: str) -> tuple[int, str]:
    """Of the modules that offer a class, the first in this order gives it its name."""
    return module.count("."), module


@dataclass(frozen=True)
class UserModule:
    text: str
    name: str
    # The folder to search for it.
    folder: Path
    file: Path | None = None

    @property
    def package(self) -> str:
        return self.name.partition(".")[0]

    @property
    def is_local(self) -> bool:
        """Whether it lies in `folder`, and so is not simply installed."""
        return any((self.folder / f"{self.package}{end}").exists() for end in ("", ".py"))

    @classmethod
    def parse(cls, text: str) -> "UserModule":
        if (package := Path(text, "__init__.py")).is_file() and not text.isidentifier():
            return replace(cls.parse(str(package)), text=text)
        if not text.endswith(".py"):
            if not all(part.isidentifier() for part in text.split(".")):
                raise InputError(f"{text}: expected a .py file or the name of a module")
            return cls(text, text, Path.cwd())
        file = Path(text).resolve()
        if not file.is_file():
            raise InputError(f"{text}: no such file")
        if not file.stem.isidentifier():
            raise InputError(f"{text}: Python cannot import a file of this name; rename it")
        # A file inside a package keeps its full name, so that its relative imports work.
        parts, folder = [] if file.stem == "__init__" else [file.stem], file.parent
        while (folder / "__init__.py").exists() and folder.name.isidentifier():
            parts, folder = [folder.name, *parts], folder.parent
        return cls(text, ".".join(parts), folder, file)


def modules_and_models(texts: Iterable[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Read what `--import` takes: a module, MODULE:FUNCTION or a saved model."""
    modules, models = [], []
    for text in texts:
        if text.endswith(SAVED_MODEL):
            if not Path(text).is_file():
                raise InputError(f"{text}: no such file")
            models.append(str(Path(text).resolve()))
            continue
        module, name = with_name(text)
        modules.append(str(module.file or module.name))
        models += [f"{module.name}.{name}"] if name else []
    return tuple(dict.fromkeys(modules)), tuple(models)


def with_name(text: str) -> tuple[UserModule, str]:
    """Read MODULE or MODULE:NAME. On Windows a path has a colon too."""
    module, _, name = text.rpartition(":")
    if module and name.isidentifier():
        return UserModule.parse(module), name
    return UserModule.parse(text), ""
