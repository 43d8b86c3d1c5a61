"""`kerasfuzz bisect`."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from corpus.errors import InputError, ToolError
from corpus.yaml_form import read_case
from fuzz.cli import options
from fuzz.cli.terminal import command, one_line, say
from fuzz.executor import releases
from fuzz.executor.backends import chosen_or_installed
from fuzz.modes.bisect import Suspect, Turn, find_turn
from fuzz.modes.sources import one_source
from triage.findings import Findings


def _say_turn(turn: Turn) -> None:
    if not turn.before:
        say(f"Already bad in {turn.release}, the oldest release that can tell.", "bold")
        return
    otherwise = "good" if turn.to == "bad" else "bad"
    say(f"First {turn.to} release: {turn.release} (last {otherwise}: {turn.before})", "bold")
    if turn.skipped:
        say(f"  It may also be one that cannot tell: {', '.join(turn.skipped)}")
    words = ("diff", "--base", turn.before, "--head", turn.release)
    say(f"  What else changed: {command(*words, out=options.DEFAULT_OUT)}")


def bisect(
    finding: Annotated[str, Argument(metavar="ID|CASE", help="A finding's id, or a case file.")],
    release: Annotated[
        list[str] | None,
        Option(metavar="VERSION|PATH", help="Search these, oldest first. Default: all releases."),
    ] = None,
    keras: Annotated[
        str | None,
        Option(metavar="VERSION|PATH", help="One known to fail. Default: where it was found."),
    ] = None,
    backend: options.Backends = None,
    out: options.Out = options.DEFAULT_OUT,
    imports: options.Imports = None,
) -> None:
    """Name the first release of Keras that has a failure, or the first in which it is fixed."""
    source = one_source(finding, Findings(out), "bisect takes one")
    report = source.report
    backends = report.backends if report and not backend else chosen_or_installed(backend or ())
    suspect = Suspect(read_case(source.path), report, backends)
    candidates = release or releases.published()
    if keras and keras not in candidates:
        raise InputError(f"--keras {keras}: not among the releases, {', '.join(candidates)}")
    for each in release or ():
        options.setup_for(each, imports, option="--release")
    setup = options.setup_for(None, imports)

    def fails(version: str) -> bool | None:
        verdict = suspect.fails_on(replace(setup, keras=version))
        if verdict is None:
            say(f"{version:<8} skipped: {one_line(suspect.obstacles[version])}", "dim")
        elif verdict and suspect.report:
            say(f"{version:<8} bad: {suspect.report.kind} on {suspect.report.backends[0]}")
        else:
            say(f"{version:<8} good")
        return verdict

    hint = keras or (report.environment.get("keras") if report else None)
    if turn := find_turn(candidates, fails, hint):
        _say_turn(turn)
    elif suspect.obstacles.keys() >= set(candidates):
        why = one_line(suspect.obstacles[candidates[-1]])
        raise ToolError(f"nothing ran: no release can tell ({why})")
    else:
        raise InputError(
            f"{finding}: passes on the oldest and the newest release that can tell;"
            " name one on which it fails with --keras"
        )
