"""The templates, and the filters that keep text from cases and errors plain text in each form."""

import re
from pathlib import Path

import jinja2

from kerasfuzz.corpus.script import listed, literal

# Colour codes, control characters, marks that reverse the text, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# What starts emphasis, HTML, a link, a mention, a formula or a cell; then a quote or a list.
_MARKUP = re.compile(r"[\\`*<&@#~$|]|\](?=[(:])|(?<!\w)_")
_BLOCK_MARKUP = re.compile(r"^(?=[>+=-])|^\d+(?=[.)] )")
# Nobody reads more, and it keeps a draft within its limit.
_MAX_SENTENCE = 600


def printable(text: str) -> str:
    """Return `text` without what a terminal would obey."""
    return _UNPRINTABLE.sub("", text)


def clipped(text: str, length: int) -> str:
    """Cut out the middle: a traceback and a script both end with what matters most."""
    return text if len(text) <= length else f"{text[: length // 2]} ... {text[-length // 2 + 6 :]}"


def _one_line(text: str) -> str:
    return clipped(" ".join(printable(text).split()), _MAX_SENTENCE)


def _spans(text: str) -> list[tuple[str, str]]:
    """Split a sentence into pairs of plain words and the `code` that follows them."""
    parts = re.split(r"(?<!`)`([^`]+)`(?!`)", _one_line(text))
    return list(zip(parts[::2], [*parts[1::2], ""], strict=True))


def _ticks(text: str, fewest: int) -> str:
    return "`" * max(fewest, 1 + max(map(len, re.findall("`+", text)), default=0))


def _fenced(text: str, language: str = "text") -> str:
    text = printable(text).strip("\n")
    return f"{_ticks(text, 3)}{language}\n{text}\n{_ticks(text, 3)}"


def _code(text: str) -> str:
    line = _one_line(text)
    gap = " " if "`" in line else ""
    return line and f"{_ticks(line, 1)}{gap}{line}{gap}{_ticks(line, 1)}"


def _prose(text: str) -> str:
    """Keep our own `code` spans, and make all else that Markdown would act on plain."""
    line = "".join(_MARKUP.sub(r"\\\g<0>", plain) + _code(code) for plain, code in _spans(text))
    return _BLOCK_MARKUP.sub(r"\g<0>\\", line)


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=jinja2.select_autoescape(["html"]),
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)
_ENVIRONMENT.filters |= {
    "cell": lambda text: _code(text).replace("|", "\\|"),
    "code": _code,
    "fenced": _fenced,
    "listed": listed,
    "literal": literal,
    "prose": _prose,
    "spans": _spans,
}


def render(template: str, **values: object) -> str:
    return _ENVIRONMENT.get_template(template).render(values)


def shareable(text: str) -> str:
    """Return `text` fit to hand to others: printable, and without the user's home folder."""
    home = str(Path.home())
    return printable(text.replace(f"{home}/", "~/") if len(home) > 1 else text)
