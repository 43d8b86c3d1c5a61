"""Fits the data that a live model was given to the graph that was read of it, in a few rows."""

from dataclasses import replace

from kerasfuzz.corpus.program import Step
from kerasfuzz.corpus.sources import DATA, DEFAULT_BATCH_SIZE
from kerasfuzz.corpus.values import Arguments, Ref, Tensor, Value, map_tensors, tensors
from kerasfuzz.fuzz.executor.worker.recorder.graphs import Graph

_LARGEST_BATCH = 4
# Nothing new happens in a third epoch, or at a third step.
_MOST = {"epochs": 2, "initial_epoch": 1, "validation_freq": 2} | dict.fromkeys(
    ("steps", "steps_per_epoch", "validation_steps"), 2
)
_BY_OUTPUT = ("y", "sample_weight", "loss", "loss_weights", "metrics", "weighted_metrics")


def _in_order(value: Value, names: list[str]) -> Value:
    """A case's layers have no names, so what was given by name is given by position."""
    if not (isinstance(value, dict) and value.keys() <= set(names)):
        return value
    return [value.get(name) for name in names] if len(names) > 1 else value.get(names[0])


def _flat(x: Value, graph: Graph) -> list[Tensor]:
    x = _in_order(x, graph.input_names)
    return list(tensors(dict(sorted(x.items())) if isinstance(x, dict) else x).values())


def _fits(given: Tensor, wanted: Tensor) -> bool:
    sizes = zip(given.shape[1:], wanted.symbolic_shape[1:], strict=False)
    return given.rank == wanted.rank and all(known in (None, size) for size, known in sizes)


class Feeder:
    """All calls share one set of inputs, whose data is that of the first call that fits."""

    def __init__(self, graph: Graph, calls: list[Step]) -> None:
        self.graph, self.ends = graph, graph.steps[-1].args
        # What a case lacks of the model's meaning, and what it has only less of.
        self.omissions: list[str] = []
        self.shortened: list[str] = []
        self.inputs = {step.name: step.args["value"] for step in graph.steps if step.is_literal}
        first = next((step.args for step in calls if self._matched(step.args.get("x"))), {})
        given = self._matched(first.get("x"))
        count = next((x.shape[0] for x in given.values() if x.shape), 2 * DEFAULT_BATCH_SIZE)
        size = first.get("batch_size") or DEFAULT_BATCH_SIZE
        self.fixed = next((x.shape[0] for x in self.inputs.values() if _has_a_fixed_batch(x)), None)
        self.batch = self.fixed or min(size, _LARGEST_BATCH)
        self.rows = self.fixed or min(count, 2 * self.batch + bool(count % size))
        if given and self.rows < count:
            self.shortened.append(f"all but {self.rows} samples, in batches of {self.batch}")
        for name, x in self.inputs.items():
            data = given.get(name, x)
            self.inputs[name] = replace(x, shape=(self.rows, *data.shape[1:]), values=data.values)

    def _matched(self, x: Value) -> dict[str, Tensor]:
        """Return the tensor for each input, or nothing if the model cannot take `x`."""
        flat = _flat(x, self.graph)
        if len(flat) != len(self.graph.input_names):
            return {}
        given = {name: flat[at] for name, at in self.graph.positions.items()}
        return given if all(_fits(x, self.inputs[name]) for name, x in given.items()) else {}

    @property
    def graph_steps(self) -> list[Step]:
        return [
            replace(step, args={"value": self.inputs[step.name]}) if step.is_literal else step
            for step in self.graph.steps
        ]

    def _data(self, args: Arguments, key: str) -> Arguments:
        """Data that does not fit is the user's mistake, and stays as wrong as it was."""
        flat = _flat(args.get(key), self.graph)
        if flat and self.graph.positions and not self._matched(args[key]):
            return args
        leading = [x.shape[:1] for x in (*flat, *tensors(args.get("y")).values())][:1]

        def with_rows(_: object, x: Tensor) -> Tensor:
            is_a_batch = x.shape and [x.shape[:1]] == leading
            return replace(x, shape=(self.rows, *x.shape[1:]), static=None) if is_a_batch else x

        labels = {name: map_tensors(args[name], with_rows) for name in DATA[1:] if name in args}
        return args | labels | {key: self.ends["inputs"]}

    def _by_position(self, args: Arguments) -> Arguments:
        if isinstance(self.ends["outputs"], dict):
            return args
        names = self.graph.output_names
        return {n: _in_order(x, names) if n in _BY_OUTPUT else x for n, x in args.items()}

    def fed(self, step: Step, takes: set[str]) -> Step:
        args = self._by_position(step.args)
        by_name = [n for n, x in step.args.items() if isinstance(x, dict) and n != "class_weight"]
        for key in takes & {"x", "inputs"}:
            args = self._data(args, key)
        if isinstance(held_out := args.get("validation_data"), list | tuple):
            parts = self._data(self._by_position(dict(zip(DATA, held_out, strict=False))), "x")
            args["validation_data"] = tuple(parts.values())
        lost = (name for name in by_name if not isinstance(args[name], dict))
        self.omissions += [f"the names in `{name}`, which now goes by position" for name in lost]
        lowered = (name for name, most in _MOST.items() if (args.get(name) or 0) > most)
        self.shortened += [f"all but {_MOST[name]} of `{name}`" for name in lowered]
        args |= {name: min(args[name], most) for name, most in _MOST.items() if args.get(name)}
        if "batch_size" in takes and isinstance(args["x"], Ref | list | dict):
            args = {n: x for n, x in args.items() if n != "validation_batch_size"}
            args["batch_size"] = self.batch
        return replace(step, args=args)


def _has_a_fixed_batch(x: Tensor) -> bool:
    return bool(x.shape) and x.symbolic_shape[0] is not None
