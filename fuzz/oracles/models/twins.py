"""A program must give what its plainer rewritings give."""

from dataclasses import replace

from kerasfuzz.corpus.failure import Failure
from kerasfuzz.corpus.models import render_models
from kerasfuzz.fuzz.oracles.comparison import Difference
from kerasfuzz.fuzz.oracles.models.rewritings import REWRITES, Rewriting
from kerasfuzz.fuzz.oracles.models.verdicts import (
    beyond_rounding,
    blaming,
    call_of,
    in_turn,
    run,
    working,
)
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.labels import is_made_of_layers

# Each costs a run of the whole program, so a search tries only so many, the most specific first.
_MOST_SAMPLED = 3


def _keeps_samples_apart(trial: Trial) -> bool:
    """A penalty on activity and a stateful layer each depend on what is in a batch."""
    is_coupled = {"activity_regularizer: given", "stateful: True"} & trial.traits
    return is_made_of_layers(trial.program, trial.workers.registry) and not is_coupled


def _assertion(found: Difference) -> str:
    """The keys of a history hold the automatic names of layers, which differ between two models."""
    leaves = () if found.symptom == "structure" else (found.actual, found.expected)
    if len({each[found.index].path for each in leaves}) < 2 and not any(
        "_" in each[found.index].path for each in leaves
    ):
        return found.assertion("actual", "expected")
    flat = [[replace(x, path=f"[{i}]") for i, x in enumerate(each)] for each in leaves]
    assertion = replace(found, actual=flat[0], expected=flat[1]).assertion("actual", "expected")
    return (
        f"actual, expected = keras.tree.flatten(actual), keras.tree.flatten(expected)\n{assertion}"
    )


def _compare(trial: Trial, backend: str, rewriting: Rewriting) -> Failure | None:
    muted = rewriting.muted
    plain = run(trial, backend, rewriting.plain, muted)
    if plain.error or not plain.values["y"]:
        return None
    own = run(trial, backend, trial.program, muted)
    actual, expected, values = own.values.get("y"), plain.values["y"], not plain.drew_random_numbers
    found = actual is not None and beyond_rounding(
        trial, backend, actual, expected, muted, rewriting.bound, values
    )
    if not found:
        return None
    halves = (
        render_models(program, trial.catalog, name, muted).script(traceable=False)
        for program, name in ((rewriting.plain, "expected"), (trial.program, "actual"))
    )
    way = rewriting.way
    failure = trial.failure(
        rewriting.kind,
        backend,
        found.symptom,
        actual=f"{way[0].upper()}{way[1:]}: {found.side(found.actual)}",
        expected=f"{found.side(found.expected)}, as {rewriting.plain_way}.",
        script=in_turn(*halves),
        assertion=_assertion(found),
    )
    return replace(blaming(failure, call_of(trial, rewriting.step)), way=way)


def model_twins(trial: Trial) -> list[Failure]:
    backends = working(trial)
    if not backends or not any(step.verb == "model" for step in trial.program.steps):
        return []
    rewritings = [
        rewriting
        for rewrite in REWRITES
        for rewriting in rewrite(trial.program)
        if not rewriting.rebatches or _keeps_samples_apart(trial)
    ]
    for rewriting in rewritings[: _MOST_SAMPLED if trial.rng else None]:
        if found := trial.on_each(lambda each: _compare(trial, each, rewriting), backends):  # noqa: B023
            return found
    return []
