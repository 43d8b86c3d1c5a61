"""A script or a notebook, as the user has named it."""

import ast
import re
import tokenize
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from kerasfuzz.corpus.api import Site
from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.corpus.errors import InputError
from kerasfuzz.minimizer.source.syntax import full_names

SUFFIXES = (".py", ".ipynb")
_CELL = re.compile(r"(?m)^# %%")
# Keras takes these on every backend. Any other use of a backend's library ties a script to it.
_PORTABLE = (
    r"tensorflow\.(data|keras|config|get_logger|random\.set_seed)|torch\.(utils|manual_seed)"
)


class BadScript(InputError):
    """The script gives no finding: it cannot be read, or is shown to be at fault itself."""


def _code_cells(path: Path) -> str:
    """Magics and shell commands become comments."""
    import jupytext  # It takes a third of a second, which no other command should pay.

    notebook = jupytext.reads(path.read_text("utf-8-sig"), "ipynb")
    notebook.metadata = {"jupytext": {"notebook_metadata_filter": "-all"}}
    return str(jupytext.writes(notebook, "py:percent"))


@dataclass(frozen=True)
class UserScript:
    path: Path
    source: str
    arguments: tuple[str, ...] = ()

    @classmethod
    def read(cls, path: Path, arguments: tuple[str, ...] = ()) -> Self:
        try:
            if path.suffix.lower() == ".ipynb":
                return cls(path, _code_cells(path), arguments)
            with tokenize.open(path) as file:
                return cls(path, file.read(), arguments)
        except Exception as error:  # The notebook library has many kinds, and none in common.
            raise BadScript(f"{path}: cannot be read: {error!s:.200}") from None

    @property
    def is_a_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"

    @property
    def folder(self) -> Path:
        """Where it runs. Jupyter starts a notebook in its own folder."""
        return self.path.resolve().parent if self.is_a_notebook else Path.cwd()

    @property
    def libraries(self) -> set[str]:
        """The backends whose own libraries it computes with."""
        names = (x for x in full_names(ast.parse(self.source)) if not re.match(_PORTABLE, x))
        return {name.partition(".")[0] for name in names} & {each.needs for each in BUILT_IN}

    def holds(self, line: Site) -> bool:
        return Path(line.file).stem == self.path.stem and bool(line.line)

    def line(self, number: int) -> Site:
        code = self.source.split("\n")[number - 1].strip()
        return Site(str(self.path.resolve()), number, "", code)

    def where(self, line: Site) -> str:
        if not self.holds(line):
            return f"{line.file}, line {line.line}" if line.line else str(self.path)
        if not self.is_a_notebook:
            return f"{self.path}, line {line.line}"
        cells = _CELL.split("\n".join(self.source.split("\n")[: line.line]))
        return f"{self.path}, cell {len(cells) - 1}, line {cells[-1].count(chr(10))}"

    def fault(self, line: Site, symptom: str, reason: str) -> BadScript:
        code = line.code or (self.line(line.line).code if self.holds(line) else "")
        quoted = f", `{code}`" if code else ""
        return BadScript(
            f"{self.where(line)}{quoted}: {symptom} (the fault is in the script: {reason})"
        )
