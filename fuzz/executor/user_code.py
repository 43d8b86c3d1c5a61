"""Locates what the user passed to `--import`."""

from dataclasses import dataclass
from pathlib import Path

from corpus.errors import InputError


@dataclass(frozen=True)
class UserModule:
    text: str
    name: str
    # The folder to search for it.
    folder: Path
    file: Path | None = None

    @classmethod
    def parse(cls, text: str) -> "UserModule":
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
