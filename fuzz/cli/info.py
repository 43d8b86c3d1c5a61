"""Commands that only tell: `targets`, `expected` and `doctor`."""

import importlib.util
import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from typer import Argument, Exit

from corpus.errors import InputError, did_you_mean
from corpus.files import cache_folder
from fuzz.cli import options
from fuzz.cli.terminal import one_line, say
from fuzz.engine.output import read_stats
from fuzz.executor.backends import BUILT_IN, Backend, checked
from fuzz.executor.workers import Workers
from fuzz.modes.doctor import examine
from fuzz.oracles.expected import RULES


def targets(
    as_json: options.Json = False, keras: options.Keras = None, imports: options.Imports = None
) -> None:
    """List what is fuzzed, and what is skipped with the reason."""
    with options.open_workers(None, keras, imports) as workers:
        registry = workers.registry
    rows = [
        {
            "name": api.name,
            "aliases": list(api.aliases),
            "skipped": reason,
            "declared": api.name in registry.targets and not registry[api.name].is_guessed,
        }
        for api, reason in registry.listing()
    ]
    if as_json:
        print(json.dumps(rows, indent=1))
        return
    for row in rows:
        note = (
            f"skipped: {row['skipped']}"
            if row["skipped"]
            else ""
            if row["declared"]
            else "guessed from its signature"
        )
        say(f"{row['name']:<56}{note}".rstrip(), "dim" if row["skipped"] else "")
    total = Counter(api.family for api, _ in registry.listing())
    fuzzed = Counter(api.family for api, reason in registry.listing() if not reason)
    say(
        "Fuzzed: "
        + ", ".join(f"{fuzzed[family]} of {count} {family}" for family, count in total.items()),
        "bold",
    )


def expected(
    rule: Annotated[
        str | None, Argument(metavar="[RULE]", help="List this rule's hits by target.")
    ] = None,
    out: options.Out = options.DEFAULT_OUT,
) -> None:
    """List the rules for intended differences, with their hits in the last run."""
    hits, names = read_stats(out).get("expected", {}), [each.name for each in RULES]
    if rule and rule not in names:
        raise InputError(f"unknown rule {rule!r}{did_you_mean(rule, names)}")
    for each in (each for each in RULES if rule in (None, each.name)):
        by_target = hits.get(each.name, {})
        say(
            f"{each.name}: {sum(sum(counts.values()) for counts in by_target.values())} hits",
            "bold",
        )
        say(f"  {each.reason}")
        for target, counts in by_target.items() if rule else ():
            say(f"    {target}: " + ", ".join(f"{n} on {backend}" for backend, n in counts.items()))


def doctor(
    backend: options.Backends = None, keras: options.Keras = None, imports: options.Imports = None
) -> None:
    """Run a case on each backend, and say what is missing and how to install it."""
    named = [Backend.parse(each) for each in checked(backend or ())] or list(map(Backend, BUILT_IN))
    installed = [str(each) for each in named if each.is_installed]
    with (
        ThreadPoolExecutor(options.cores()) as threads,
        Workers(options.setup_for(keras, imports), installed) as workers,
    ):
        results = dict(
            zip(installed, threads.map(lambda each: examine(workers, each), installed), strict=True)
        )
    say(f"{'python':<12}ok       {sys.version.split()[0]}")
    for each in named:
        works, text = results.get(str(each), (None, each.install_command))
        say(
            f"{each!s:<12}{ {True: 'ok', False: 'BROKEN', None: 'missing'}[works]:<9}{one_line(text)}"
        )
    for name, use, install in (
        ("atheris", "run, check and diff", "atheris==3.0.0"),
        ("distributed", "--cluster", "distributed"),
    ):
        found = importlib.util.find_spec(name)
        say(
            f"{name:<12}"
            + (f"ok       for {use}" if found else f"missing  for {use}: pip install {install}")
        )
    say(f"{'cache':<12}{cache_folder()}")
    raise Exit(0 if results and all(works for works, _ in results.values()) else 3)
