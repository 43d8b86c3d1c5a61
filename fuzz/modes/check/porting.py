"""Runs a saved model on the user's own batch on each backend, and compares layer by layer."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from kerasfuzz.corpus.api import Api
from kerasfuzz.corpus.data import Array
from kerasfuzz.corpus.errors import InputError, ToolError
from kerasfuzz.corpus.failure import Leaf, Outcome
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Script, literal, one_or_list
from kerasfuzz.fuzz.executor.workers import Workers
from kerasfuzz.fuzz.modes.check.divergence import TAP, first_of, gap, layer_of, relative_difference

DATA_FILES = (".npy", ".npz")
# Every layer's output is held for this much input at a time: two images of 224 by 224.
_ELEMENTS_AT_ONCE = 310_000
# JAX compiles each op of a large model by itself.
_SECONDS = 900.0
_CALL = """\
try:
    taps["end output (of the model)"] = {model}({inputs}, training=False)
except Exception as error:
    raised = f"{{type(error).__name__}}: {{error}}\""""


@dataclass(frozen=True)
class Batch:
    path: Path
    # By name, which is "" in a .npy file.
    arrays: dict[str, Array]

    @classmethod
    def read(cls, text: str) -> "Batch":
        try:
            loaded = np.load(path := Path(text).resolve())
            arrays = {"": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
        except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"--input {text}: {error}") from None
        sizes = {x.shape[0] if x.ndim else 0 for x in arrays.values()}
        if len(sizes) != 1 or 0 in sizes:
            raise InputError(f"--input {text}: expected arrays with the same samples, batch first")
        return cls(path, arrays)

    def __len__(self) -> int:
        return len(next(iter(self.arrays.values())))

    def parts(self) -> Iterator[str]:
        """Yield an expression in the loaded file `data` for each few samples."""
        elements = sum(x.size for x in self.arrays.values()) // len(self)
        size = max(1, _ELEMENTS_AT_ONCE // max(elements, 1))
        for start in range(0, len(self), size):
            rows = f"[{start}:{start + size}]"
            each = {n: f"data[{literal(n)}]{rows}" if n else f"data{rows}" for n in self.arrays}
            if all(not name or name.startswith("arr_") for name in each):  # NumPy's own names.
                yield one_or_list(list(each.values()))
            else:
                yield f"{{{', '.join(f'{literal(name)}: {x}' for name, x in each.items())}}}"


@dataclass
class Column:
    """One backend against the first. Layers go by name and class, in the order of their calls."""

    differences: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    beyond_rounding: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    error: str = ""

    def add(self, actual: list[Leaf], expected: list[Leaf]) -> None:
        known = {leaf.path: leaf for leaf in actual}
        for leaf in expected:
            name, own = layer_of(leaf), known.get(leaf.path)
            if own or not self.error:
                new = (relative_difference(own, leaf), gap(own, leaf)) if own else (1.0, 1.0)
                self.differences[name] = max(self.differences[name], new[0])
                self.beyond_rounding[name] = max(self.beyond_rounding[name], new[1])

    @property
    def first_to_diverge(self) -> str:
        index = first_of(list(self.beyond_rounding.values()))
        return "" if index is None else list(self.beyond_rounding)[index]


def _script(workers: Workers, api: Api, batch: Batch, inputs: str) -> Script:
    writer = Writer(Program((Step("new", "model", api=api.name),)), workers.registry.catalog)
    writer.construct()
    model = writer.variable("model")
    writer.add("setup", f"data = np.load({literal(str(batch.path))})")
    writer.add("call", TAP.format(model=model))
    writer.add("call", _CALL.format(model=model, inputs=inputs))
    return writer.script("taps", "entered", "raised", traceable=False)


def _error(outcome: Outcome) -> str:
    if outcome.error:
        return outcome.error.headline
    inside = [f"{leaf.data} raises " for leaf in outcome.values["entered"][-1:]]
    return "".join(f"{''.join(inside)}{leaf.data}" for leaf in outcome.values.get("raised", []))


def compare(workers: Workers, api: Api, batch: Batch) -> tuple[str, dict[str, Column]]:
    """Return the first backend on which the model runs, and how each other compares with it."""
    scripts = [_script(workers, api, batch, inputs) for inputs in batch.parts()]
    columns, base = {backend: Column() for backend in workers.backends}, ""
    for script in scripts:
        expected: list[Leaf] = []
        for backend in (each for each, column in columns.items() if not column.error):
            outcome = workers.run(script, backend, timeout=_SECONDS)
            columns[backend].error, taps = _error(outcome), outcome.values.get("taps", [])
            base = base or ("" if columns[backend].error else backend)
            expected = taps if backend == base else expected
            if backend != base:
                columns[backend].add(taps, expected)
        if not base or columns[base].error:
            first = columns[base or workers.backends[0]].error
            raise InputError(f"the model does not run on {batch.path.name}: {first}")
    if len(columns) == 1:
        raise ToolError(f"the model runs on {base}, and there is no other backend to compare with")
    return base, {backend: column for backend, column in columns.items() if backend != base}
