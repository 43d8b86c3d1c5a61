"""One script as it runs: its variables, and the stage that it has reached."""

from functools import lru_cache
from types import CodeType
from typing import Any, TypeAlias

import keras
import numpy as np

from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.fuzz.executor.worker import hooks, user_modules
from kerasfuzz.fuzz.executor.worker.leaves import flatten

Values: TypeAlias = dict[str, list[Leaf]]

# Weights made in these stages are overwritten by a later "weights" stage.
_BUILDING = ("init", "symbolic", "model")
# What initializers draw in these stages is overwritten by what was saved.
_LOADING = ("load", "pickle")


@lru_cache(maxsize=256)
def _compiled(step: Statement) -> CodeType:
    return compile(step.code, f"<{step.stage}>", "exec")


class Execution:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.names: dict[str, Any] = {"keras": keras, "np": np, "__name__": "__main__"}
        self.stage, self._done = "setup", 0
        self._stages = [step.stage for step in script.statements]
        # Outside the guard, so that a mistake in our rendering cannot pass for a bug in Keras.
        self._codes = list(map(_compiled, script.statements))

    def set_up(self) -> None:
        """Run the statements with which it starts: imports, settings and tensors."""
        while self._stages[self._done : self._done + 1] == ["setup"]:
            self._run_a_step()

    def run_steps(self) -> None:
        """Run all that are left."""
        while self._done < len(self._stages):
            self._run_a_step()

    def _run_a_step(self) -> None:
        index, watch = self._done, hooks.watch
        step, drew = self.script.statements[index], watch.drew_random_numbers
        self.stage, self._done = step.stage, index + 1
        watch.weights_are_temporary = step.stage in _BUILDING and "weights" in self._stages[index:]
        exec(self._codes[index], self.names)
        if step.code.startswith("import "):
            user_modules.repeat_settings(step.code)
        if step.stage in _LOADING:
            watch.drew_random_numbers = drew
        if step.stage == "weights" and step.code:
            hooks.initialize_the_rest()

    def results(self) -> dict[str, list[Any]]:
        return {n: flatten(self.names[n]) for n in self.script.returns if n in self.names}
