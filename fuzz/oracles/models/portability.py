"""A model that was saved on one backend loads on another, and gives the same there."""

from dataclasses import KW_ONLY, dataclass, replace
from textwrap import indent

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.program import LOAD_MODEL
from kerasfuzz.corpus.script import Script, Statement, expression
from kerasfuzz.corpus.training import LEARNING
from kerasfuzz.fuzz.oracles.models.as_written import draws_in_models
from kerasfuzz.fuzz.oracles.models.parts import call_of
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Breach, Equal
from kerasfuzz.fuzz.oracles.sides import Look, Side, with_models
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


def _repro(script: Script, index: int, source: Backend) -> Script:
    codes = (each.code for each in script.statements[:index] if "mkdtemp" not in each.code)
    variables = expression(Backend(source.name).pinned_environment)
    child = _IN_A_CHILD.format(code=indent("\n".join(codes), "    "), variables=variables)
    setup = tuple(each for each in script.statements[:index] if each.stage == "setup")
    loading = replace(script, statements=setup + script.statements[index:])
    return _with(loading, len(setup), "import subprocess", "import sys", child)


@dataclass(frozen=True)
class _LoadsAlike(Equal):
    """Just before the statement at `index`, the file at `path` gives way to the witness's."""

    _: KW_ONLY
    index: int
    path: str

    def sides(self, backend: str) -> list[Side]:
        return [self._reading]

    @property
    def _reading(self) -> Side:
        script = _with(self.side.script, self.index, f'saved = np.fromfile({self.path}, "uint8")')
        return Side(script.returning("saved"), "saved")

    def breach(self, look: Look) -> Breach | None:
        if not (saved := replace(look, backend=Backend(self.witnesses[0]))(self._reading)):
            look.skip("no file was saved")
            return None
        data = saved[0].numbers.astype("uint8").tobytes().hex()
        writing = f'np.frombuffer(bytes.fromhex("{data}"), "uint8").tofile({self.path})'
        return Equal.breach(
            replace(self, side=Side(_with(self.side.script, self.index, writing))), look
        )


@oracle("save and load", is_of_models=True)
def file_of_another_backend(trial: Trial) -> Relations:
    steps = trial.program.model_steps
    load = next((step for step in steps if step.api == LOAD_MODEL), None)
    if not load or any(step.receiver not in ("", load.name) for step in steps[steps.index(load) :]):
        return
    # What has learnt may differ a little between backends, and a folder is not one file.
    is_open = "." not in load.args["filepath"].name or any(x.method in LEARNING for x in steps)
    if is_open or len(trial.working) < 2:
        yield Skip("no other backend saves the same file")
        return
    own = with_models(trial, trial.program)
    index = next(i for i, each in enumerate(own.script.statements) if each.stage == "load")
    for backend in trial.working:
        source = next(each for each in trial.working if each != backend)
        yield _LoadsAlike(
            own,
            own,
            index=index,
            path=expression(load.args["filepath"]),
            kind="roundtrip",
            on=[backend],
            values=not draws_in_models(trial),
            rounding=own,
            way="for a file from another backend",
            evidence=f"from a file that {backend} has saved itself",
            wanted=f"It works, as from a file that {backend} has saved itself.",
            call=call_of(trial, load),
            witnesses=(source,),
            repro=_repro(own.script, index, source),
            variables=("y",),
        )
