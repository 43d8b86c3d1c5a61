"""A model that was saved on one backend loads on another, and gives the same there."""

from dataclasses import replace
from textwrap import indent

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import OWN_STAGE, Failure
from kerasfuzz.corpus.models import model_script
from kerasfuzz.corpus.program import LOAD_MODEL
from kerasfuzz.corpus.script import Script, Statement, expression
from kerasfuzz.fuzz.oracles.models.running import LEARNING
from kerasfuzz.fuzz.oracles.models.verdicts import beyond_rounding, blaming, call_of, run, working
from kerasfuzz.fuzz.oracles.trial import Trial

# A repro selects one backend, so the other one saves in a process of its own.
_IN_A_CHILD = '''\
saving = r"""if True:
    import keras, numpy as np, sys
    folder = sys.argv[1]
{code}
"""
environment = os.environ | {variables}
subprocess.run([sys.executable, "-c", saving, folder], env=environment, check=True)'''


def _with(script: Script, index: int, *codes: str) -> Script:
    before, after = script.statements[:index], script.statements[index:]
    return replace(script, statements=(*before, *(Statement(OWN_STAGE, c) for c in codes), *after))


def _repro(script: Script, index: int, source: str) -> Script:
    codes = (each.code for each in script.statements[:index] if "mkdtemp" not in each.code)
    variables = expression(Backend(source).pinned_environment)
    child = _IN_A_CHILD.format(code=indent("\n".join(codes), "    "), variables=variables)
    setup = tuple(each for each in script.statements[:index] if each.stage == "setup")
    loading = replace(script, statements=setup + script.statements[index:])
    return _with(loading, len(setup), "import subprocess", "import sys", child)


def file_of_another_backend(trial: Trial) -> list[Failure]:
    steps = trial.program.model_steps
    load = next((step for step in steps if step.api == LOAD_MODEL), None)
    if not load or any(step.receiver not in ("", load.name) for step in steps[steps.index(load) :]):
        return []
    # What has learnt may differ a little between backends, and a folder is not one file.
    if "." not in load.args["filepath"].name or any(step.method in LEARNING for step in steps):
        return []
    script, path = model_script(trial.program, trial.catalog), expression(load.args["filepath"])
    index = next(i for i, each in enumerate(script.statements) if each.stage == "load")
    backends = working(trial)

    def inspect(backend: str) -> Failure | None:
        source = next(each for each in backends if each != backend)
        reading = _with(script, index, f'saved = np.fromfile({path}, "uint8")').returning("saved")
        if (read := trial.run(reading, source)).error:  # Without a file there is nothing to judge.
            return None
        [saved], own = read.values["saved"], run(trial, backend, trial.program)
        data = saved.numbers.astype("uint8").tobytes().hex()
        writing = f'np.frombuffer(bytes.fromhex("{data}"), "uint8").tofile({path})'
        outcome = trial.run(_with(script, index, writing), backend)
        repro = _repro(script, index, Backend(source).name)
        wanted = f"as from a file that {backend} has saved itself."
        if outcome.error:
            failure = trial.raised(
                "roundtrip", backend, outcome.error, repro, f"It works, {wanted}"
            )
        elif found := beyond_rounding(
            trial, backend, outcome.values["y"], own.values["y"], values=not own.drew_random_numbers
        ):
            failure = trial.failure(
                "roundtrip",
                backend,
                found.symptom,
                actual=f"Saved on {source}: {found.side(found.actual)}",
                expected=f"{found.side(found.expected)}, {wanted}",
                script=repro,
                assertion=found.assertion("y"),
            )
        else:
            return None
        failure = blaming(failure, call_of(trial, load), way="for a file from another backend")
        return replace(failure, witnesses=(source,))

    return trial.on_each(inspect, backends) if backends[1:] else []
