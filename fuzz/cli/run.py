"""`kerasfuzz run`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kerasfuzz.corpus.backends import BUILT_IN
from kerasfuzz.corpus.errors import ToolError
from kerasfuzz.fuzz.cli import options
from kerasfuzz.fuzz.cli.baseline import update_baseline
from kerasfuzz.fuzz.cli.coverage import report_coverage
from kerasfuzz.fuzz.cli.progress import Progress
from kerasfuzz.fuzz.cli.summary import say_summary
from kerasfuzz.fuzz.cli.terminal import counted, say, warn
from kerasfuzz.fuzz.engine.cluster import ClusterPool
from kerasfuzz.fuzz.engine.engine import Engine
from kerasfuzz.fuzz.engine.output import exclusively
from kerasfuzz.fuzz.engine.pool import LocalPool
from kerasfuzz.fuzz.engine.tally import Tally
from kerasfuzz.fuzz.executor.backends import chosen_or_installed, is_installed
from kerasfuzz.fuzz.executor.tracers import require_tracer
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.run import (
    checking_backends,
    for_a_campaign,
    judging_all,
    plan_run,
    seed_with_examples,
    why_inconclusive,
)
from kerasfuzz.triage.baseline import Baseline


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
    executions: options.Executions = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    no_seeds: Annotated[bool, Option("--no-seeds", help="Leave out the shipped corpus.")] = False,
    examples: Annotated[
        bool,
        Option("--examples", help="Also start from the docstring examples of declared targets."),
    ] = False,
    no_guidance: Annotated[
        bool, Option("--no-guidance", help="Ignore coverage, for comparison.")
    ] = False,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
    ] = None,
    fail_on_new: Annotated[
        bool, Option("--fail-on-new", help="Exit 1 if a finding is new, or is back.")
    ] = False,
    baseline: Annotated[
        Path | None,
        Option(metavar="FILE", help="Known findings, which are not new. Written if it is missing."),
    ] = None,
    coverage: Annotated[
        bool, Option("--coverage", help="Afterwards, measure line and branch coverage.")
    ] = False,
    out: options.Out = options.DEFAULT_OUT,
    keras: options.Keras = None,
    imports: options.Imports = None,
) -> None:
    """Fuzz, minimize what fails, and file one report a cause. Running again resumes."""
    named = [*(backend or ()), *(against or ())]
    tally, search = Tally(), options.search(out, seed, time, executions, jobs, named)
    known = Baseline.read(baseline) if baseline else None
    guides = chosen_or_installed(backend or ())
    backends = checking_backends(guides, against)
    for missing in (each for each in BUILT_IN if not (against or is_installed(each))):
        warn(f"the {missing} backend is not installed: {missing.install_command}")
    if not cluster:
        require_tracer()
    setup = for_a_campaign(options.setup_for(keras, imports))
    with exclusively(out, "stats.json", "conformance-*.md"), Workers(setup, backends) as workers:
        if count := seed_with_examples(workers, target or [], out, examples):
            say(f"Stored {counted(count, 'case')} from the examples in Keras's docstrings.")
        plan = plan_run(workers, search, guides, target or [], not no_seeds, not no_guidance)
        plan = replace(judging_all(plan) if fail_on_new else plan, baseline=known)
        pool = ClusterPool(cluster, workers, jobs, warn) if cluster else LocalPool(search.jobs)
        say(
            f"Fuzzing {counted(len(plan.schedule.targets), 'target')} for {time},"
            f" guided by {', '.join(guides)}, checked on {', '.join(backends)}"
            f" (seed {search.seed})."
        )
        with Progress(search.seconds) as progress:
            (engine := Engine(plan, pool, progress, tally)).run()
    say_summary(engine)
    if baseline and not baseline.exists():
        update_baseline(baseline, engine.findings)
    if engine.was_interrupted:
        raise Exit(130)
    if not tally.counts["checks"]:
        raise ToolError(why_inconclusive(tally))
    if engine.has_lost_its_workers:
        raise ToolError("the run lost all its workers; run it again to resume")
    if coverage:
        report_coverage(out, setup, guides, jobs)
    if fail_on_new and not engine.has_news and (unjudged := engine.unjudged()):
        raise ToolError(
            f"could not tell whether anything is new: {counted(len(unjudged), 'failure')} that no"
            f" finding explains went unjudged into {out / 'pending'}; run it again to resume"
        )
    raise Exit(int(fail_on_new and engine.has_news))
