"""Writes the lists in the docs that the code and the shipped cases decide. Run by `make docs`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

from kerasfuzz.fuzz.cli.main import app

DOCS = Path(__file__).parent
_GENERATED = re.compile(r"(?s)(?<=<!-- generated -->\n).*?(?=<!-- end -->)")
# An option that so many commands share is listed once.
_SHARED = 4


def _row(option: Any) -> str:
    name = " ".join(filter(None, [option.opts[0], not option.is_flag and option.metavar]))
    has_default = option.default and not option.is_flag
    default = f" Default: `{option.default}`." if has_default else ""
    return " | ".join(x.replace("|", r"\|") for x in (f"`{name}`", f"{option.help}{default}"))


def _rows(command: Any) -> list[str]:
    return [_row(each) for each in command.params if each.param_type_name == "option"]


def commands() -> Iterator[str]:
    by_name, users = get_command(app).commands, defaultdict(list)  # type: ignore[attr-defined]
    for name, command in by_name.items():
        for row in _rows(command):
            users[row].append(name)
    shared = {row: names for row, names in users.items() if len(names) >= _SHARED}
    yield "| option | effect | of |\n|---|---|---|"
    yield from (f"| {row} | {', '.join(names)} |" for row, names in shared.items())
    for name, command in by_name.items():
        taken = [
            x.metavar or x.name.upper() for x in command.params if x.param_type_name != "option"
        ]
        usage, purpose = " ".join(["kerasfuzz", name, *taken]), " ".join(command.help.split())
        yield f"\n### {name}\n\n`{usage}`: {purpose}"
        own = [f"| {row} |" for row in _rows(command) if row not in shared]
        yield from ["\n| option | effect |\n|---|---|", *own] if own else ()


def regressions() -> Iterator[str]:
    yield "| case | symptom |\n|---|---|"
    for path in sorted((DOCS.parent / "corpus" / "regressions").glob("*.yaml")):
        comments = re.findall(r"(?m)^# (.*)", path.read_text("utf-8"))
        if "expect: nothing" not in comments[0]:
            symptom = next(each for each in comments[1:] if not each.startswith("And:"))
            yield f"| [{path.stem}](../corpus/regressions/{path.name}) | {symptom} |"


def pages() -> dict[Path, str]:
    """Return each page that has a list, as it should be."""
    lists = {DOCS / "reference.md": commands(), DOCS / "regressions.md": regressions()}
    texts = {path: "\n".join(lines) + "\n" for path, lines in lists.items()}
    return {
        path: _GENERATED.sub(lambda _, text=text: text, path.read_text("utf-8"))  # type: ignore[misc]
        for path, text in texts.items()
    }


if __name__ == "__main__":
    for page, content in pages().items():
        page.write_text(content, "utf-8")
