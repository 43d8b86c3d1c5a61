"""Reads and writes YAML 1.2, as people type and save it, within fixed limits."""

import codecs
import functools
import json
import re
from pathlib import Path
from typing import Any, ClassVar

import yaml

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.corpus.formats import from_data, to_data
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.values import children

MAX_BYTES = 500_000
MAX_NESTING = 24
MAX_ALIASES = 50
# With aliases expanded. This is what keeps a refusal under a second.
MAX_NODES = 30_000

# A campaign reads a dozen parents for each visit, and parsing is most of what that costs.
_REMEMBERED = 16_000

SUFFIXES = (".yaml", ".yml", ".json")

_NUMBER = r"(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
# YAML 1.2's core schema, and Python's None. PyYAML has 1.1, where `1e-3` is text and `no` false.
_SCALARS = {
    "null": r"~|null|Null|NULL|None|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]+",
    "float": rf"[-+]?{_NUMBER}|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)",
    "merge": r"<<",
}
_RESOLVERS = [(f"tag:yaml.org,2002:{tag}", re.compile(f"(?:{x})$")) for tag, x in _SCALARS.items()]

# A tuple as Python writes it, of numbers and None or of such tuples: (2, 3), ((1, 1), (0, 2)).
_SPACED_ITEMS = r"[-+.\deE, ]|None|null"
_TYPED_TUPLE = re.compile(
    rf"\((?:{_SPACED_ITEMS}|\((?:{_SPACED_ITEMS})*+\))*+\)(?=[ \t]*+(?:[\]}},#\r\n]|$))"
)

# A case copied from Markdown with its fences.
_FENCED = re.compile(r"(?P<above>\s*+)```\w*+(?P<case>.*)```\s*+", re.DOTALL)
# What YAML's own messages fail to name, by a pattern for the text up to the faulty line.
_HINTS = {
    r"(?m)^ *\t": "indent with spaces, not tabs",
    "\N{NO-BREAK SPACE}": "replace the no-break spaces with plain ones",
    r"(?m)^ *//": "a comment starts with #",
}

_BaseLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_BaseDumper: Any = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


class _Loader(_BaseLoader):  # type: ignore[misc]
    yaml_implicit_resolvers: ClassVar[Any] = {None: _RESOLVERS}
    yaml_constructors: ClassVar[Any] = {
        tag: construct
        for tag, construct in yaml.SafeLoader.yaml_constructors.items()
        if tag is None or tag.rpartition(":")[2] in ("null", "bool", "float", "str", "seq", "map")
    } | {"tag:yaml.org,2002:int": lambda loader, node: int(node.value)}

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        keys = (key for key, _ in node.value) if isinstance(node, yaml.MappingNode) else ()
        for key in (key for key in keys if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                raise InputError(f"line {key.start_mark.line + 1}: {key.value!r} is given twice")
            seen.add(key.value)
        return super().construct_mapping(node, deep)


class _Dumper(_BaseDumper):  # type: ignore[misc]
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        is_plain = re.fullmatch(r"[A-Za-z_][\w./ -]*", text) and text != "None"
        style = "" if is_plain else "|" if "\n" in text.strip() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=style or None)

    def represent_collection(self, data: dict[str, Any] | list[Any]) -> Any:
        if isinstance(data, list):
            is_flat = not any(isinstance(item, dict) or len(str(item)) > 40 for item in data)
            return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=is_flat)
        is_value = any(key in data for key in ("tensor", "tuple", "function", "object", "ref"))
        is_step = "let" in data or (isinstance(data.get("call"), str) and len(data) < 3)
        return self.represent_mapping(
            "tag:yaml.org,2002:map", data.items(), flow_style=is_value or is_step
        )


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(dict, _Dumper.represent_collection)
_Dumper.add_representer(list, _Dumper.represent_collection)


def dump(data: Any) -> str:
    return str(yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100))


def load(text: str) -> Any:
    """Parse YAML that kerasfuzz wrote, or that has passed `_checked_events`."""
    try:
        documents = [data for data in yaml.load_all(text, _Loader) if data is not None]
    except (yaml.YAMLError, ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise InputError(_in_one_line(error, text)) from None
    if len(documents) > 1:
        raise InputError(f"holds {len(documents)} documents; put each in a file of its own")
    return documents[0] if documents else None


def _in_one_line(error: Exception, text: str) -> str:
    if isinstance(error, yaml.MarkedYAMLError) and (mark := error.problem_mark):
        head = "\n".join(text.split("\n")[: mark.line + 1])
        hint = next((f" ({hint})" for sign, hint in _HINTS.items() if re.search(sign, head)), "")
        return f"line {mark.line + 1}: {error.problem}{hint}"
    return f"not YAML: {' '.join(str(error).split())[:120]}"


def _check_counts(nesting: int, nodes: int, aliases: int = 0) -> None:
    for what, count, limit in (
        ("levels of nesting", nesting, MAX_NESTING),
        ("aliases", aliases, MAX_ALIASES),
        ("values", nodes, MAX_NODES),
    ):
        if count > limit:
            raise InputError(f"has more than the limit of {limit} {what}")


def _checked_events(text: str) -> list[Any]:
    """Count events before anything is built, so that no file can exhaust memory or the stack."""
    events = []
    nodes = aliases = 0
    open_collections: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    event: Any
    for event in yaml.parse(text, _Loader):
        events.append(event)
        if tag := getattr(event, "tag", None):
            raise InputError(f"line {event.start_mark.line + 1}: the tag {tag!r:.80} is refused")
        if isinstance(event, yaml.AliasEvent):
            if any(event.anchor == anchor for anchor, _ in open_collections):
                raise InputError(f"the alias *{event.anchor} contains itself")
            aliases += 1
            nodes += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_collections.pop()
            sizes[anchor] = nodes - start
        else:
            if isinstance(event, yaml.CollectionStartEvent):
                open_collections.append((event.anchor, nodes))
            nodes += 1
        _check_counts(len(open_collections), nodes, aliases)
    return events


def _check_built(data: Any) -> None:
    """JSON has no events to count, and aliases nest deeper than their events show."""
    level, nesting, nodes = [data], 0, 1
    while collections := [each for each in level if isinstance(each, dict | list)]:
        level = [x for each in collections for x in children(each).values()]
        nesting, nodes = nesting + 1, nodes + len(level)
        _check_counts(nesting, nodes)


def _decode(content: bytes) -> str:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: not UTF-8 text; save the file as UTF-8") from None


def _with_tuples_spelt_out(text: str) -> str:
    """Rewrite each unquoted `(2, 3)`, which YAML takes for text or splits at its comma."""
    pieces, end = [], 0
    for event in _checked_events(text):
        is_plain = isinstance(event, yaml.ScalarEvent) and not event.style
        start = event.start_mark.index
        if is_plain and start >= end and (match := _TYPED_TUPLE.match(text, start)):
            pieces += [text[end:start], match[0].replace("(", "{tuple: [").replace(")", "]}")]
            end = match.end()
    return "".join([*pieces, text[end:]])


def _parse_yaml(text: str) -> Any:
    try:
        if "(" in text:
            text = _with_tuples_spelt_out(text)
        _checked_events(text)
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(_in_one_line(error, text)) from None
    return load(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return dict(pairs)


def parse_typed(text: str) -> Any:
    """Parse YAML or JSON from a person."""
    if fenced := _FENCED.fullmatch(text):
        text = fenced["above"] + fenced["case"]
    try:  # JSON may hold tabs, NaN and surrogate pairs, which YAML reads otherwise.
        data = json.loads(text, object_pairs_hook=_without_repeats)
        json.dumps(data, ensure_ascii=False).encode()  # Half a surrogate pair is not text.
    except (ValueError, RecursionError):  # If it is faulty JSON, the YAML reader names the fault.
        data = _parse_yaml(text)
    _check_built(data)
    return data


@functools.lru_cache(_REMEMBERED)
def parse_case(content: bytes) -> Program:
    """Read a case, or the minimized case of a whole report."""
    if len(content) > MAX_BYTES:
        raise InputError(f"is larger than the limit of {MAX_BYTES} bytes")
    data = parse_typed(_decode(content))
    if data is None:
        raise InputError("is empty")
    is_report = isinstance(data, dict) and "case" in data and "call" not in data
    return from_data(data["case"] if is_report else data)


def read_case(path: Path) -> Program:
    try:
        with path.open("rb") as file:
            return parse_case(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def case_text(program: Program) -> str:
    return dump(to_data(program))
