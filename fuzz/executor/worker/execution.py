"""One script as it runs: its variables, and the stage that it has reached."""

import sys
from collections.abc import Mapping
from functools import lru_cache
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, TypeAlias

import keras
import numpy as np

from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.fuzz.executor.worker import hooks, user_modules
from kerasfuzz.fuzz.executor.worker.leaves import flatten

Values: TypeAlias = dict[str, list[Leaf]]

# Weights made in these stages are overwritten by a later "weights" stage.
_BUILDING = ("init", "symbolic", "model")
# What initializers draw in these stages is overwritten by what was saved.
_LOADING = ("load", "pickle")
# And in these, by a later stage that fills the copy.
_COPYING, _FILLING = ("clone_model", "from_config"), {"set_weights", "load_weights"}
_WITHOUT_A_BACKEND = SimpleNamespace(ops=SimpleNamespace(convert_to_tensor=np.asarray))


@lru_cache(maxsize=256)
def _compiled(step: Statement) -> CodeType:
    return compile(step.code, f"<{step.stage}>", "exec")


class Execution:
    def __init__(self, script: Script) -> None:
        self.script = script
        self._module = ModuleType("__main__")
        self.names = vars(self._module)
        self.names |= {"keras": keras, "np": np}
        self.stage = "setup"
        # Outside the guard, so that a mistake in our rendering cannot pass for a bug in Keras.
        self._codes = list(map(_compiled, script.statements))

    def data(self) -> dict[str, Array]:
        """Return the data of the tensors that it defines, without making any."""
        names: dict[str, Any] = {"np": np, "keras": _WITHOUT_A_BACKEND}
        steps = zip(self.script.statements, self._codes, strict=True)
        defining = {step.defines: code for step, code in steps if step.defines}
        for code in defining.values():
            exec(code, names)
        return {name: names[name] for name in defining}

    def run_steps(self, tensors: Mapping[str, Any] | None = None) -> None:
        """`tensors` take the place of those that it defines."""
        sys.modules["__main__"] = self._module  # Pickle finds a script's classes there.
        stages, watch = [step.stage for step in self.script.statements], hooks.watch
        for index, (step, code) in enumerate(zip(self.script.statements, self._codes, strict=True)):
            self.stage, drew = step.stage, watch.drew_random_numbers
            watch.weights_are_temporary = step.stage in _BUILDING and "weights" in stages[index:]
            if tensors and step.defines:
                self.names[step.defines] = tensors[step.defines]
            else:
                exec(code, self.names)
            if step.code.startswith("import "):
                user_modules.repeat_settings(step.code)
            if step.stage in _LOADING or (step.stage in _COPYING and _FILLING & {*stages[index:]}):
                watch.drew_random_numbers = drew
            if step.stage == "weights" and step.code:
                hooks.initialize_the_rest()

    def results(self) -> dict[str, list[Any]]:
        return {n: flatten(self.names[n]) for n in self.script.returns if n in self.names}
