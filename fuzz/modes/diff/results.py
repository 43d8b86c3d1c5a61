"""The sides by which two versions are compared, beyond a program's own."""

from dataclasses import replace

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.models import model_script, render_models
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import render_forward
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.fuzz.oracles.sides import Side
from kerasfuzz.fuzz.oracles.trial import Trial


def seeded(side: Side) -> Side:
    """Return the side that draws the same random numbers each time."""

    def with_a_seed(script: Script) -> Script:
        seeding = Statement("setup", "keras.utils.set_random_seed(0)")
        return replace(script, statements=(seeding, *script.statements), traceable=False)

    way = side.way
    assert way
    return replace(side, script=with_a_seed(side.script), way=lambda x: with_a_seed(way(x)))


def state_of(trial: Trial) -> Side:
    def way(program: Program) -> Script:
        return _state_script(program, trial.catalog) or trial.script

    return Side(way(trial.program), "state", way)


def _state_script(program: Program, catalog: Catalog) -> Script | None:
    """Return the script that reports as `state` the variables that the program leaves.

    Weights keep their initial values here, since those are a part of what a layer does.
    """
    writer = (render_models if program.model_steps else render_forward)(program, catalog)
    steps = writer.program.steps
    owners = [
        writer.variable(step.name)
        for step in steps
        if step.verb == "new" and writer.api(step).kind in ("layer", "metric", "optimizer")
    ]
    owners += [f"{writer.variable(s.receiver)}.optimizer" for s in steps if s.method == "compile"]
    if not owners:
        return None
    variables = " + ".join(f"{owner}.variables" for owner in dict.fromkeys(owners))
    writer.add(OWN_STAGE, f"state = [v.value for v in {variables}]")
    script = model_script(program, catalog) if program.model_steps else writer.script()
    whole = replace(script, statements=tuple(writer.statements), returns=("state",))
    return whole.without("weights")
