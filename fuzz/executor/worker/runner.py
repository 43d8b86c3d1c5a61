"""Runs one script, and reports its variables, its error and its edges."""

import contextlib
import os
import shutil
import sys
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from types import CodeType
from typing import Any

import keras
import numpy as np

from kerasfuzz.corpus.failure import Error, Leaf, Outcome
from kerasfuzz.corpus.models import JitScript
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.fuzz.executor.worker import edges, hooks, user_modules
from kerasfuzz.fuzz.executor.worker.errors import describe
from kerasfuzz.fuzz.executor.worker.leaves import flatten, to_leaf
from kerasfuzz.fuzz.executor.worker.watching import Watcher

# Weights made in these stages are overwritten by a later "weights" stage.
_BUILDING = ("init", "symbolic", "model")
# What initializers draw in these stages is overwritten by what was saved.
_LOADING = ("load", "pickle")
# The older code generator starts faster, and one thread gains nothing from a module in parts.
_QUICK_XLA = "--xla_cpu_use_fusion_emitters=false --xla_cpu_parallel_codegen_split_count=1"


@lru_cache(maxsize=256)
def _compiled(step: Statement) -> CodeType:
    return compile(step.code, f"<{step.stage}>", "exec")


class _Execution:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.names: dict[str, Any] = {"keras": keras, "np": np, "__name__": "__main__"}
        self.stage = "setup"
        # Outside the guard, so that a mistake in our rendering cannot pass for a bug in Keras.
        self.codes = list(map(_compiled, script.statements))

    def run_steps(self) -> None:
        stages, watch = [step.stage for step in self.script.statements], hooks.watch
        for index, (step, code) in enumerate(zip(self.script.statements, self.codes, strict=True)):
            self.stage, drew = step.stage, watch.drew_random_numbers
            watch.weights_are_temporary = step.stage in _BUILDING and "weights" in stages[index:]
            exec(code, self.names)
            if step.code.startswith("import "):
                user_modules.repeat_settings(step.code)
            if step.stage in _LOADING:
                watch.drew_random_numbers = drew
            if step.stage == "weights" and step.code:
                hooks.initialize_the_rest()

    def results(self) -> dict[str, list[Any]]:
        return {n: flatten(self.names[n]) for n in self.script.returns if n in self.names}


_Manner = Callable[[_Execution], dict[str, list[Leaf]]]
_Watched = Collection[int] | None


def _eagerly(execution: _Execution) -> dict[str, list[Leaf]]:
    execution.run_steps()
    # Errors can be lazy, so conversion counts as part of the last step.
    return {name: [to_leaf(*x) for x in each] for name, each in execution.results().items()}


def _in_one_trace(execution: _Execution) -> dict[str, list[Leaf]]:
    """One XLA compilation for the whole script, in place of one for each primitive."""
    jax = sys.modules["jax"]
    results: dict[str, list[Any]] = {}

    def program() -> list[Any]:
        execution.run_steps()
        results.update(execution.results())
        return [x for each in results.values() for _, x in each if isinstance(x, jax.core.Tracer)]

    computed = iter(jax.jit(program)())
    return {
        name: [
            to_leaf(at, next(computed) if isinstance(x, jax.core.Tracer) else x) for at, x in each
        ]
        for name, each in results.items()
    }


def _shapes_only(execution: _Execution) -> dict[str, list[Leaf]]:
    jax = sys.modules["jax"]
    jax.eval_shape(execution.run_steps)

    def leaf(path: str, x: Any) -> Leaf:
        if not isinstance(x, jax.core.Tracer):
            return to_leaf(path, x)
        # One that has leaked from a symbolic call has JAX's own objects for unknown sizes.
        shape = tuple(n if isinstance(n, int) else None for n in x.shape)
        return Leaf(shape, str(x.dtype), path=path)

    return {name: [leaf(*x) for x in each] for name, each in execution.results().items()}


def _symbolic_results(execution: _Execution) -> dict[str, list[Leaf]]:
    results = execution.results().get("symbolic", ())
    symbolic = [to_leaf(at, x) for at, x in results if isinstance(x, keras.KerasTensor)]
    return {"symbolic": symbolic} if symbolic else {}


@contextlib.contextmanager
def _files_removed(execution: _Execution) -> Iterator[None]:
    try:
        yield
    finally:
        if folder := execution.names.get("folder"):
            shutil.rmtree(folder, ignore_errors=True)


def _attempt(script: Script, how: _Manner, watched: _Watched) -> Outcome:
    execution, watcher = _Execution(script), Watcher(watched)
    hooks.reset()
    edges.hits.clear()
    error = None
    try:
        with _files_removed(execution), watcher.watching():
            values = how(execution)
    except Exception as raised:
        error = describe(raised, execution.stage)
        if isinstance(raised, NameError) and not error.frames:
            raise
        values = _symbolic_results(execution)
    drew, has_weights = hooks.watch.drew_random_numbers, hooks.watch.has_weights
    return Outcome(values, error, edges.counted(), drew, has_weights, watcher.trace)


def _may_come_from_tracing(error: Error) -> bool:
    text = f"{error.type} {error.message}".lower()
    is_telling = any(word in text for word in ("trace", "concret", "jit", "static", "hashable"))
    # Without a frame in Keras, it is the compiler that has refused the whole script.
    return is_telling or error.stage == "setup" or not error.frames


class Runner:
    """A `clean` runner takes no short cuts: it runs a script as a user's interpreter would."""

    def __init__(self, clean: bool) -> None:
        self.traces = not clean and keras.backend.backend() == "jax"
        hooks.watch.skips_initializers = not clean
        self._is_xla_tuned = clean or keras.backend.backend() not in ("jax", "numpy")

    def _tune_xla(self) -> None:
        """Compile quickly, not well. TensorFlow dies on this flag, so only JAX gets to read it."""
        import jax

        self._is_xla_tuned = True
        jax.config.update("jax_disable_most_optimizations", True)
        jax.config.update("jax_traceback_in_locations_limit", 0)
        if jax.__version_info__[:2] == (0, 10):  # XLA aborts on a flag that it does not know.
            before = os.environ.get("XLA_FLAGS", "")
            os.environ["XLA_FLAGS"] = f"{before} {_QUICK_XLA}"
            jax.jit(lambda x: x + 1)(0)
            os.environ["XLA_FLAGS"] = before

    def _tune_torchs_compiler(self) -> None:
        """What Keras can get wrong is in the tracing. Generating C++ would take seconds more."""
        compiler = sys.modules["torch"].compiler
        compiler.reset()
        if hooks.watch.skips_initializers:
            compiler.set_stance(force_backend="aot_eager")

    def run(self, script: Script, watched: _Watched) -> Outcome:
        self._filter_tracebacks("auto")
        return self._run(script, _in_one_trace, watched)

    def _filter_tracebacks(self, mode: str) -> None:
        if self.traces:
            sys.modules["jax"].config.update("jax_traceback_filtering", mode)

    def probe(self, script: Script, watched: _Watched) -> Outcome:
        """Like `run`, but on JAX nothing is computed: only errors, edges, shapes and dtypes."""
        self._filter_tracebacks("off")  # That costs as much as a probe.
        # The weights stay zeros: what they hold seldom decides a path or an error.
        steps = (Statement(s.stage, "") if s.stage == "weights" else s for s in script.statements)
        return self._run(replace(script, statements=tuple(steps)), _shapes_only, watched)

    def _run(self, script: Script, traced: _Manner, watched: _Watched) -> Outcome:
        if not self._is_xla_tuned:
            self._tune_xla()
        if isinstance(script, JitScript) and keras.backend.backend() == "torch":
            self._tune_torchs_compiler()
        if self.traces and script.traceable:
            outcome = _attempt(script, traced, watched)
            if not (outcome.error and _may_come_from_tracing(outcome.error)):
                return outcome
        return _attempt(script, _eagerly, watched)
