"""`kerasfuzz run`."""

import contextlib
import random
import signal
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from typer import Exit, Option

from corpus.errors import ToolError
from fuzz.cli import options
from fuzz.cli.coverage import report_coverage
from fuzz.cli.progress import Progress
from fuzz.cli.summary import say_summary
from fuzz.cli.terminal import counted, say, warn
from fuzz.engine.cluster import ClusterPool
from fuzz.engine.engine import Campaign, Plan
from fuzz.engine.output import exclusively
from fuzz.engine.pool import LocalPool, Pool
from fuzz.engine.tally import Tally
from fuzz.executor.backends import (
    BUILT_IN,
    Backend,
    checked,
    chosen_or_installed,
    installed_built_ins,
    require_atheris,
)
from fuzz.executor.workers import Workers


@contextlib.contextmanager
def _stopping_on_signals(campaign: Campaign) -> Iterator[list[int]]:
    """Let Ctrl-C and SIGTERM end the campaign between two writes, not in the middle of one."""
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        campaign.stop.set()

    previous = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def _backends(guides: list[str], against: list[str] | None) -> list[str]:
    if against is None:
        for missing in (Backend(name) for name in BUILT_IN if not Backend(name).is_installed):
            warn(f"the {missing} backend is not installed: {missing.install_command}")
        return list(dict.fromkeys([*guides, *installed_built_ins()]))
    # Against itself, a backend runs a second time under the name of its device.
    others = [
        f"{b}:cpu" if guides == [b] and ":" not in b and len(against) == 1 else b
        for b in checked(against)
    ]
    return list(dict.fromkeys([*guides, *others]))


def run(
    backend: Annotated[
        list[str] | None,
        Option(metavar="B", help="Guides the search. Default: each installed backend in turn."),
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(
            metavar="B",
            help="Also runs the checks. Default: the other installed built-in backends.",
        ),
    ] = None,
    target: Annotated[
        list[str] | None,
        Option(metavar="GLOB", help="Such as 'keras.layers.Conv*'. Default: everything."),
    ] = None,
    time: options.Time = "8h",
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    no_seeds: Annotated[bool, Option("--no-seeds", help="Leave out the shipped corpus.")] = False,
    no_guidance: Annotated[
        bool, Option("--no-guidance", help="Ignore coverage, for comparison.")
    ] = False,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
    ] = None,
    fail_on_new: Annotated[
        bool, Option("--fail-on-new", help="Exit 1 if there is a new finding.")
    ] = False,
    coverage: Annotated[
        bool, Option("--coverage", help="Afterwards, measure line and branch coverage.")
    ] = False,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Fuzz, minimize what fails, and file one report a cause. Running again resumes."""
    tally, seconds = Tally(), options.seconds(time)
    guides = chosen_or_installed(backend or ())
    backends = _backends(guides, against)
    if not cluster:
        require_atheris()
    setup = replace(options.setup_for(keras, imports), traces_edges=True, preloads=True)
    seed = random.randrange(10**6) if seed is None else seed
    with exclusively(out), Workers(setup, backends) as workers:
        targets = workers.registry.select(target or ())
        plan = Plan(out, guides, backends, targets, seconds, seed, not no_seeds, not no_guidance)
        pool: Pool = (
            ClusterPool(cluster, workers, jobs, warn)
            if cluster
            else LocalPool(workers, jobs or options.cores())
        )
        say(
            f"Fuzzing {counted(len(targets), 'target')} for {time}, guided by {', '.join(guides)},"
            f" checked on {', '.join(backends)} (seed {seed})."
        )
        with contextlib.closing(pool), Progress(seconds) as progress:
            campaign = Campaign(plan, workers, pool, progress, tally)
            with _stopping_on_signals(campaign) as signals:
                campaign.run()
    say_summary(campaign)
    if signals:
        raise Exit(130)
    if not tally.counts["checks"]:
        raise ToolError("nothing ran: the time was up before the first case was checked")
    if coverage:
        report_coverage(out, setup, guides, jobs)
    is_news = any(campaign.findings[each].status != "flaky" for each in tally.new)
    raise Exit(int(fail_on_new and is_news))
