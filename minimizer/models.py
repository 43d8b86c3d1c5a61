"""Passes that make a model plain, so that a fault in what is done with it is not filed by layer."""

from collections.abc import Iterator
from dataclasses import replace

from corpus.program import MODEL, Program, Step, unused_name
from corpus.values import Object, Ref, Tensor, Value, drop, find, put, tensors

_DENSE, _LOSS, _OPTIMIZER = PLAIN_APIS = (
    "keras.layers.Dense",
    "keras.losses.MeanSquaredError",
    "keras.optimizers.SGD",
)
_ESSENTIAL = ("inputs", "outputs", "x", "y", "loss", "filepath", "model", "weights", "mode", "rank")


def drop_all_options(program: Program) -> Iterator[Program]:
    """A run of a model is slow, so all of a step's options are tried at once."""
    for step in program.model_steps:
        args = {name: value for name, value in step.args.items() if name in _ESSENTIAL}
        yield put(program, (program.index(step),), replace(step, args=args)).pruned()
        for name in sorted(step.args.keys() - _ESSENTIAL) if step.verb == "model" else ():
            yield drop(program, (program.index(step), name))


def compile_plainly(program: Program) -> Iterator[Program]:
    plain = {"loss": Object(_LOSS), "optimizer": Object(_OPTIMIZER, {"learning_rate": 0.5})}
    for step in (step for step in program.model_steps if step.method == "compile"):
        for name in (name for name in plain if name in step.args):
            yield put(program, (program.index(step), name), plain[name])


def use_one_dense_layer(program: Program) -> Iterator[Program]:
    """Put one Dense layer in the place of the whole graph, and give every step data for that."""
    models = [step for step in program.steps if step.verb == "model"]
    if len(models) != 1:
        return
    inputs = tensors(program.inlined().by_name[models[0].name].args["inputs"])
    samples = next((x.shape[0] for x in inputs.values() if x.rank), 1)
    x, y, layer, out = (unused_name(n, program.by_name) for n in ("x", "y", "dense", "dense_out"))
    data: dict[str, Value] = {"inputs": Ref(x), "x": Ref(x), "y": Ref(y), "outputs": Ref(out)}
    data["validation_data"] = (Ref(x), Ref(y))
    graph = [
        Step("value", x, {"value": Tensor((samples, 1), static=(None, 1), place="call.x")}),
        Step("value", y, {"value": Tensor((samples, 1), place="call.y")}),
        Step("new", layer, {"units": 1}, _DENSE),
        Step("call", out, {"inputs": Ref(x)}, receiver=layer),
    ]

    def refitted(step: Step) -> Step:
        args = {name: data.get(name, value) for name, value in step.args.items()}
        if step.api == MODEL:
            args = {n: Ref(out) if n == "nested" else v for n, v in args.items() if n != "optional"}
        if step.method == "compile":  # What was given for each output is now given for the one.
            args |= {n: _first(args[n]) for n in ("loss", "loss_weights") if n in args}
        return replace(step, args=args) if step in program.model_steps else step

    kept = [s for s in program.steps if s in program.model_steps or s.verb in ("new", "value")]
    yield program.with_steps([*graph, *map(refitted, kept)]).pruned()


def _first(value: Value) -> Value:
    return next(iter(find(Object | float, value).values()), value)  # type: ignore[arg-type]


MODEL_PASSES = [use_one_dense_layer, drop_all_options, compile_plainly]
