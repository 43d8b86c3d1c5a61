"""Writes issue.md. kerasfuzz never posts it: a person does."""

import re
from pathlib import Path
from urllib.parse import quote_plus

import jinja2

from triage.report import Report

_TEMPLATES = Path(__file__).parent / "templates"
_CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Return `text` without what a terminal would obey."""
    return _CONTROL.sub("", text)


def _ticks(text: str, fewest: int) -> str:
    return "`" * max(fewest, 1 + max(map(len, re.findall("`+", text)), default=0))


def _fenced(text: str, language: str = "text") -> str:
    return f"{_ticks(text, 3)}{language}\n{text.strip()}\n{_ticks(text, 3)}"


def _code(text: str) -> str:
    line = " ".join(text.split())
    gap = " " * ("`" in line)
    return f"{_ticks(line, 1)}{gap}{line}{gap}{_ticks(line, 1)}"


def _prose(text: str) -> str:
    """Keep our own `code` spans, and make all else that Markdown would act on plain."""
    parts = re.split(r"(`[^`\n]+`)", " ".join(text.split()))
    escaped = (re.sub(r"([\\`*<&@#~]|\](?=[(:])|(?<!\w)_)", r"\\\1", part) for part in parts[::2])
    return "".join(plain + code for plain, code in zip(escaped, [*parts[1::2], ""], strict=True))


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_TEMPLATES),
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)
_ENVIRONMENT.filters |= {
    "fenced": _fenced,
    "code": _code,
    "prose": _prose,
    "cell": lambda text: _code(text).replace("|", "\\|"),
}


def draft(report: Report, repro: str) -> str:
    selected = re.search(r'"KERAS_BACKEND"\] = "(\w+)"', repro)
    backend = next(
        (b for b in report.backends if selected and b.partition(":")[0] == selected[1]), None
    )
    result = report.results.get(backend or report.backends[0])
    repro = re.sub(
        r"(?m)^sys\.path\.append.*", 'sys.path.append(".")  # The folder of your module.', repro
    )
    text = _ENVIRONMENT.get_template("issue.md").render(
        report=report, repro=repro, error=result.error if result else None
    )
    home = str(Path.home())
    return printable(text.replace(f"{home}/", "~/") if len(home) > 1 else text)


def search_link(report: Report) -> str:
    """Return the address of a search of Keras's tracker, for the user to open."""
    query = quote_plus(f"{report.target.rpartition('.')[2]} in:title,body")
    return f"https://github.com/keras-team/keras/issues?q={query}"
