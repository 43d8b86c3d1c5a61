"""Options that several commands share."""

import math
import random
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from kerasfuzz.corpus.errors import InputError
from kerasfuzz.fuzz.engine.ownership import require_own
from kerasfuzz.fuzz.executor import releases
from kerasfuzz.fuzz.executor.backends import chosen_or_installed
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.resources import default_jobs
from kerasfuzz.fuzz.executor.user_code import modules_and_models
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.run import SearchOptions
from kerasfuzz.fuzz.modes.scripts.script import SUFFIXES
from kerasfuzz.fuzz.modes.scripts.stored import TRUST
from kerasfuzz.fuzz.modes.sources import Source, sources
from kerasfuzz.triage.findings import Findings

DEFAULT_OUT = Path("out")
SCRIPTS = (
    "A FILE.py or FILE.ipynb named here is run, as Python would run it, with what follows `--` as"
    " its arguments. One in a folder never is."
)

Out = Annotated[Path, Option("--out", metavar="DIR", help="The output folder.")]
Keras = Annotated[
    str | None,
    Option("--keras", metavar="VERSION|PATH", help="Another Keras: a release, or a checkout."),
]
Imports = Annotated[
    list[str] | None,
    Option(
        "--import",
        metavar="FILE.py|MODULE",
        help="Your own code, for cases to name. For a model: FILE.py:FUNCTION or FILE.keras.",
    ),
]
Backends = Annotated[
    list[str] | None,
    Option(
        "--backend",
        metavar="B",
        help="Such as torch, torch:cuda or openvino. Default: all installed.",
    ),
]
Time = Annotated[str, Option("--time", metavar="TIME", help="Wall time, such as 90s, 5m or 1h30m.")]
Jobs = Annotated[
    int | None,
    Option("--jobs", min=1, help="Busy processes. Default: as cores and memory allow."),
]
Seed = Annotated[int | None, Option("--seed", help="Seed of the mutator. Default: a new one.")]
Executions = Annotated[
    int | None, Option("--executions", min=0, metavar="N", help="Stop after about this many.")
]
Kinds = Annotated[
    list[str] | None, Option("--kind", metavar="KIND", help="Only findings of this kind.")
]
Targets = Annotated[
    list[str] | None,
    Option("--target", metavar="GLOB", help="Only findings in APIs such as 'keras.ops.*'."),
]
Statuses = Annotated[
    list[str] | None,
    Option("--status", metavar="STATUS", help="Only findings with this status. Default: open."),
]
Recent = Annotated[bool, Option("--new", help="Only what the last run added, or is regressed.")]
Trust = Annotated[
    bool, Option(TRUST, help="Run the scripts of findings that were not reduced on this machine.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]

_UNITS = {"d": 86400, "h": 3600, "m": 60, "min": 60, "s": 1, "sec": 1, "": 1}
_SPAN = r"(\d+(?:\.\d+)?)\s*(min|sec|[dhms])\s*"


def seconds(text: str) -> float:
    words = text.strip().lower()
    words += "s" if re.fullmatch(r"[\d.]+", words) else ""
    if not re.fullmatch(f"(?:{_SPAN})+", words):
        raise InputError(f"--time {text}: expected a duration such as 90s, 5m or 1h30m")
    return sum(float(number) * _UNITS[unit] for number, unit in re.findall(_SPAN, words))


def existing(out: Path) -> Path:
    """For a command that needs what `--out` holds: a mistyped folder would seem an empty one."""
    if not out.is_dir():
        raise InputError(f"--out {out}: no such folder")
    require_own(out)
    return out


def named(words: list[str], findings: Findings, trusts: bool) -> Iterator[Source]:
    """The parser drops the `--` that parts a script from its arguments, so look for it again."""
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    own = words[: len(words) - len(arguments)]
    if not any(word.lower().endswith(SUFFIXES) for word in own):
        own, arguments = words, []
    return sources(own, findings, tuple(arguments), trusts)


def search(
    out: Path,
    seed: int | None,
    time: str,
    executions: int | None,
    jobs: int | None,
    backends: Iterable[str],
) -> SearchOptions:
    seed = random.randrange(10**6) if seed is None else seed
    budget = seconds(time), math.inf if executions is None else executions
    return SearchOptions(out, seed, *budget, jobs or default_jobs(backends))


def setup_for(keras: str | None, imports: Iterable[str] | None, option: str = "--keras") -> Setup:
    """Check `--keras` and `--import` now, before any worker starts."""
    if keras:
        try:
            releases.locate(keras)
        except InputError as error:
            raise InputError(str(error).replace("--keras", option, 1)) from None
    return Setup(keras, *modules_and_models(imports or ()))


def open_workers(
    backends: list[str] | None, keras: str | None, imports: list[str] | None
) -> Workers:
    return Workers(setup_for(keras, imports), chosen_or_installed(backends or ()))
