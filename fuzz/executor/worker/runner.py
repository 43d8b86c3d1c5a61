"""Runs one script, and reports its variables, its error and its edges."""

import contextlib
import os
import shutil
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import keras

from kerasfuzz.corpus.failure import Error, Leaf, Outcome
from kerasfuzz.corpus.models import JitScript
from kerasfuzz.corpus.script import Script, Statement
from kerasfuzz.fuzz.executor.worker import edges, hooks
from kerasfuzz.fuzz.executor.worker.errors import describe
from kerasfuzz.fuzz.executor.worker.execution import Execution, Values
from kerasfuzz.fuzz.executor.worker.leaves import to_leaf
from kerasfuzz.fuzz.executor.worker.watching import Watcher

# The older code generator starts faster, and one thread gains nothing from a module in parts.
_QUICK_XLA = "--xla_cpu_use_fusion_emitters=false --xla_cpu_parallel_codegen_split_count=1"


_Manner = Callable[[Execution], Values]
_Watched = Collection[int] | None


def _eagerly(execution: Execution) -> Values:
    execution.run_steps()
    # Errors can be lazy, so conversion counts as part of the last step.
    return {name: [to_leaf(*x) for x in each] for name, each in execution.results().items()}


def _shapes_only(execution: Execution) -> Values:
    jax = sys.modules["jax"]
    jax.eval_shape(execution.run_steps)

    def leaf(path: str, x: Any) -> Leaf:
        if not isinstance(x, jax.core.Tracer):
            return to_leaf(path, x)
        # One that has leaked from a symbolic call has JAX's own objects for unknown sizes.
        shape = tuple(n if isinstance(n, int) else None for n in x.shape)
        return Leaf(shape, str(x.dtype), path=path)

    return {name: [leaf(*x) for x in each] for name, each in execution.results().items()}


def _symbolic_results(execution: Execution) -> Values:
    results = execution.results().get("symbolic", ())
    symbolic = [to_leaf(at, x) for at, x in results if isinstance(x, keras.KerasTensor)]
    return {"symbolic": symbolic} if symbolic else {}


@contextlib.contextmanager
def _files_removed(execution: Execution) -> Iterator[None]:
    try:
        yield
    finally:
        if folder := execution.names.get("folder"):
            shutil.rmtree(folder, ignore_errors=True)


def _attempt(script: Script, how: _Manner, watched: _Watched) -> Outcome:
    execution, watcher = Execution(script), Watcher(watched)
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


def _compiled_together(scripts: Sequence[Script], watched: _Watched) -> dict[Script, Outcome]:
    """Return nothing if the compiler refuses one of them."""
    from kerasfuzz.fuzz.executor.worker.jax_batch import Batch

    batch = Batch()
    outcomes = {script: _attempt(script, batch.add, watched) for script in scripts}
    try:
        batch.compute()
    except Exception:
        return {}
    return outcomes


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
        # What scripts gave that were compiled together, before their turn.
        self._ready: dict[Script, Outcome] = {}
        self._is_xla_tuned = clean or keras.backend.backend() not in ("jax", "numpy")

    def _tune_xla(self) -> None:
        """Compile quickly, not well. TensorFlow dies on this flag, so only JAX gets to read it."""
        if self._is_xla_tuned:
            return
        import jax

        self._is_xla_tuned = True
        jax.config.update("jax_traceback_filtering", "off")  # That costs as much as a trace.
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

    def prepare(self, scripts: Sequence[Script]) -> None:
        """Hear which scripts are about to be run."""
        if self.traces:
            self._tune_xla()
            self._ready = _compiled_together([x for x in scripts if x.traceable], frozenset())

    def run(self, script: Script, watched: _Watched) -> Outcome:
        def compiled() -> Outcome | None:
            return self._ready.pop(script, None) or _compiled_together([script], watched).get(
                script
            )

        return self._run(script, compiled, watched)

    def probe(self, script: Script, watched: _Watched) -> Outcome:
        """Like `run`, but on JAX nothing is computed: only errors, edges, shapes and dtypes."""
        # The weights stay zeros: what they hold seldom decides a path or an error.
        steps = (Statement(s.stage, "") if s.stage == "weights" else s for s in script.statements)
        script = replace(script, statements=tuple(steps))
        return self._run(script, lambda: _attempt(script, _shapes_only, watched), watched)

    def _run(
        self, script: Script, traced: Callable[[], Outcome | None], watched: _Watched
    ) -> Outcome:
        self._tune_xla()
        if isinstance(script, JitScript) and keras.backend.backend() == "torch":
            self._tune_torchs_compiler()
        outcome = traced() if self.traces and script.traceable else None
        if outcome and not (outcome.error and _may_come_from_tracing(outcome.error)):
            return outcome
        return _attempt(script, _eagerly, watched)
