"""Commands that only tell: `targets`, `expected` and `doctor`."""

import json
import sys
from collections import Counter
from typing import Annotated

from typer import Argument, Exit

from kerasfuzz.corpus.errors import InputError, did_you_mean
from kerasfuzz.corpus.files import cache_folder
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import one_line, say
from kerasfuzz.fuzz.engine.output import read_stats
from kerasfuzz.fuzz.executor.resources import default_jobs
from kerasfuzz.fuzz.modes.doctor import examine_backends, extras
from kerasfuzz.fuzz.oracles.expected import rules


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
        note = "" if row["declared"] else "guessed from its signature"
        note = f"skipped: {row['skipped']}" if row["skipped"] else note
        say(f"{row['name']:<56}{note}".rstrip(), "dim" if row["skipped"] else "")
    total = Counter(api.family for api, _ in registry.listing())
    fuzzed = Counter(api.family for api, reason in registry.listing() if not reason)
    shares = (f"{fuzzed[family]} of {count} {family}" for family, count in total.items())
    say(f"Fuzzed: {', '.join(shares)}", "bold")


def expected(
    rule: Annotated[
        str | None, Argument(metavar="[RULE]", help="List this rule's hits by target.")
    ] = None,
    out: options.Out = options.DEFAULT_OUT,
) -> None:
    """List the rules for intended differences, with their hits in the last run."""
    stats = read_stats(out if out == options.DEFAULT_OUT else options.existing(out))
    hits, names = stats.get("expected", {}), [each.name for each in rules()]
    if rule and rule not in names:
        raise InputError(f"unknown rule {rule!r}{did_you_mean(rule, names)}")
    for each in (each for each in rules() if rule in (None, each.name)):
        by_target = hits.get(each.name, {})
        say(f"{each.name}: {sum(sum(x.values()) for x in by_target.values())} hits", "bold")
        say(f"  {each.reason}")
        for target, counts in by_target.items() if rule else ():
            say(f"    {target}: " + ", ".join(f"{n} on {backend}" for backend, n in counts.items()))


def doctor(
    backend: options.Backends = None, keras: options.Keras = None, imports: options.Imports = None
) -> None:
    """Run a case on each backend, and say what is missing and how to install it."""
    backends = examine_backends(options.setup_for(keras, imports), backend or (), default_jobs())
    for name, state, text in (("python", "ok", sys.version.split()[0]), *backends, *extras()):
        say(f"{name:<12}{state:<9}{one_line(text)}")
    say(f"{'cache':<12}{cache_folder()}")
    raise Exit(0 if {state for _, state, _ in backends} - {"missing"} == {"ok"} else 3)
