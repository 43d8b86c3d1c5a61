"""Traces scripts on JAX one by one, and compiles them together.

Most of what XLA takes for a small program is overhead. And tensors are arguments, so scripts that
differ only in their data are traced and compiled once.
"""

import itertools
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import jax
from jax.extend.core import jaxpr_as_fun

from kerasfuzz.corpus.failure import Leaf
from kerasfuzz.fuzz.executor.worker import edges, hooks
from kerasfuzz.fuzz.executor.worker.execution import Execution, Values
from kerasfuzz.fuzz.executor.worker.leaves import to_leaf

_Tensors: TypeAlias = dict[str, Any]


@dataclass
class _Trace:
    jaxpr: Any
    # By variable: each leaf that is known already, and the path of each that is to be computed.
    results: dict[str, list[Leaf | str]]
    # What was noticed while it was traced.
    hits: list[int]
    drew_random_numbers: bool
    has_weights: bool
    # Each script's tensors, and where its values go.
    uses: list[tuple[_Tensors, Values]] = field(default_factory=list)

    def values(self, computed: list[Any]) -> Values:
        arrays = iter(computed)
        return {
            name: [to_leaf(x, next(arrays)) if isinstance(x, str) else x for x in leaves]
            for name, leaves in self.results.items()
        }


def _traced(execution: Execution, tensors: _Tensors) -> _Trace:
    results: dict[str, list[Any]] = {}

    def program(tracers: _Tensors) -> list[Any]:
        execution.run_steps(tracers)
        results.update(execution.results())
        return [x for each in results.values() for _, x in each if isinstance(x, jax.core.Tracer)]

    jaxpr, watch = jax.make_jaxpr(program)(tensors), hooks.watch
    leaves: dict[str, list[Leaf | str]] = {
        name: [at if isinstance(x, jax.core.Tracer) else to_leaf(at, x) for at, x in each]
        for name, each in results.items()
    }
    return _Trace(jaxpr, leaves, list(edges.hits), watch.drew_random_numbers, watch.has_weights)


class Batch:
    def __init__(self) -> None:
        self._traces: dict[Hashable, _Trace] = {}

    def add(self, execution: Execution) -> Values:
        """Return the script's values, which stay empty until `compute` has run."""
        script, tensors = execution.script, execution.data()
        types = ((name, x.shape, x.dtype) for name, x in tensors.items())
        code = (each for each in script.statements if not each.defines)
        if trace := self._traces.get(key := (*code, *types, script.returns)):
            edges.hits.extend(trace.hits)
            hooks.watch.drew_random_numbers = trace.drew_random_numbers
            hooks.watch.has_weights = trace.has_weights
        else:
            trace = self._traces[key] = _traced(execution, tensors)
        values: Values = {}
        trace.uses.append((tensors, values))
        return values

    def compute(self) -> None:
        """Each call gives every trace its next tensors, or again its first if it has no more."""
        traces = list(self._traces.values())

        @jax.jit  # type: ignore[untyped-decorator]
        def together(tensors: list[_Tensors]) -> list[Any]:
            pairs = zip(traces, tensors, strict=True)
            return [jaxpr_as_fun(trace.jaxpr)(*jax.tree.leaves(x)) for trace, x in pairs]

        for turn in itertools.zip_longest(*(trace.uses for trace in traces)):
            uses = [use or trace.uses[0] for use, trace in zip(turn, traces, strict=True)]
            computed = together([tensors for tensors, _ in uses])
            for use, trace, arrays in zip(turn, traces, computed, strict=True):
                if use:
                    use[1].update(trace.values(arrays))
