"""`kerasfuzz bisect`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.yaml_form import read_case
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.terminal import command, counted, one_line, say, warn
from kerasfuzz.fuzz.executor import releases
from kerasfuzz.fuzz.executor.backends import chosen_or_installed
from kerasfuzz.fuzz.executor.clone import Clone
from kerasfuzz.fuzz.executor.protocol import Setup
from kerasfuzz.fuzz.executor.resources import default_jobs
from kerasfuzz.fuzz.modes.bisect import Boundary, ScriptSuspect, Suspect, find_boundary
from kerasfuzz.fuzz.modes.history import History, Repro
from kerasfuzz.fuzz.modes.rerendering import rerendered
from kerasfuzz.fuzz.modes.scripts.stored import UNTRUSTED
from kerasfuzz.fuzz.modes.sources import Source, only_one, sources
from kerasfuzz.triage.findings import Findings


def _say_boundary(boundary: Boundary) -> None:
    if not boundary.before:
        say(f"Already bad in {boundary.release}, the oldest release that can tell.", "bold")
        return
    otherwise = "good" if boundary.to == "bad" else "bad"
    say(
        f"First {boundary.to} release: {boundary.release} (last {otherwise}: {boundary.before})",
        "bold",
    )
    if boundary.skipped:
        say(f"  It may also be one that cannot tell: {', '.join(boundary.skipped)}")
    words = ("diff", "--base", boundary.before, "--head", boundary.release)
    say(f"  What else changed: {command(*words, out=options.DEFAULT_OUT)}")


def _say_commit(boundary: Boundary | None, clone: Clone) -> None:
    if not boundary:
        say("  Its script fails on none of the commits that were tried.")
    elif not boundary.before:
        say(
            f"  Already bad in the oldest commit that can tell: {clone.described(boundary.release)}"
        )
    else:
        verb = "Fixed" if boundary.to == "fixed" else "Broken"
        say(f"  {verb} by {clone.described(boundary.release)}")
        if boundary.skipped:
            say(f"  Or by one that cannot tell: {', '.join(x[:10] for x in boundary.skipped)}")


def _bisect_commits(
    chosen: list[Source], findings: Findings, clone: Clone, setup: Setup, jobs: int
) -> None:
    def say_round(searches: int, commits: int) -> None:
        say(f"{counted(searches, 'finding')} left; trying {counted(commits, 'commit')}.", "dim")

    if stray := next((each.path for each in chosen if not each.report), None):
        raise InputError(f"{stray}: --repo needs a finding; `kerasfuzz triage CASE` files one")
    for source in (each for each in chosen if not each.is_trusted):
        warn(f"{source.path} is left out: {UNTRUSTED}")
    chosen = [each for each in chosen if each.is_trusted]
    reports = list({each.report.id: each.report for each in chosen if each.report}.values())
    with History(clone, jobs, say_round) as history:
        scripts = rerendered(findings, [x for x in reports if not x.is_a_script], clone, setup)
        scripts |= {x.id: findings.repro(x) for x in reports if x.is_a_script}
        for name in (each.id for each in reports if each.id not in scripts):
            warn(f"{name} is left out: its case fails in no Keras that was tried")
        repros = {name: Repro.of(findings[name], text, clone) for name, text in scripts.items()}
        boundaries = history.boundaries(dict.fromkeys(repros.values(), history.commits))
    if not history.endings:
        reason = next(iter(history.broken.values()), "there is no failing finding there")
        raise ToolError(f"nothing ran: {one_line(reason)}")
    for name, repro in repros.items():
        say(name, "bold")
        _say_commit(boundary := boundaries[repro], clone)
        if boundary and history.is_a_regression(repro, boundary):
            findings.change(name, broken_by=clone.described(boundary.release))


def _suspect(source: Source, chosen: list[str] | None) -> Suspect | ScriptSuspect:
    if not source.is_trusted:
        raise InputError(f"{source.path}: {UNTRUSTED}")
    if source.stored:
        return ScriptSuspect(source.stored, source.path)
    if source.is_script:
        raise InputError(f"{source.path}: bisect takes a finding; `kerasfuzz triage` files one")
    report = source.report
    backends = report.backends if report and not chosen else chosen_or_installed(chosen or ())
    return Suspect(read_case(source.path), report, backends)


def bisect(
    names: Annotated[
        list[str],
        Argument(metavar="ID|CASE...", help="A finding's id, or a case file. With --repo, ids."),
    ],
    repo: Annotated[
        Path | None,
        Option(metavar="CLONE", help="Search the commits of this git clone of Keras."),
    ] = None,
    release: Annotated[
        list[str] | None,
        Option(metavar="VERSION|PATH", help="Search these, oldest first. Default: all releases."),
    ] = None,
    keras: Annotated[
        str | None,
        Option(metavar="VERSION|PATH", help="One known to fail. Default: where it was found."),
    ] = None,
    backend: options.Backends = None,
    jobs: options.Jobs = None,
    out: options.Out = options.DEFAULT_OUT,
    imports: options.Imports = None,
    trust_scripts: options.Trust = False,
) -> None:
    """Name the first release or commit of Keras that has a failure, or in which it is fixed."""
    findings = Findings(out)
    chosen = list(sources(names, findings, trusts=trust_scripts))
    if repo:
        if release or keras or backend:
            raise InputError("--repo takes no --release, --keras or --backend")
        setup = options.setup_for(None, imports)
        _bisect_commits(
            chosen,
            findings,
            Clone(repo.expanduser()),
            setup,
            jobs or default_jobs(x for each in chosen if each.report for x in each.report.backends),
        )
        return
    finding, *others = names
    if others:
        raise InputError("releases are bisected for one finding at a time; --repo takes many")
    source = only_one(chosen, finding, "bisect takes one")
    report, suspect = source.report or source.stored, _suspect(source, backend)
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
    if boundary := find_boundary(candidates, fails, hint):
        _say_boundary(boundary)
    elif suspect.obstacles.keys() >= set(candidates):
        why = one_line(suspect.obstacles[candidates[-1]])
        raise ToolError(f"nothing ran: no release can tell ({why})")
    else:
        raise InputError(
            f"{finding}: passes on the oldest and the newest release that can tell;"
            " name one on which it fails with --keras"
        )
