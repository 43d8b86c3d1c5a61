"""Passes that make a model plain, so that a fault in what is done with it is not filed by layer."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from kerasfuzz.corpus.blocks import blocks_of
from kerasfuzz.corpus.program import COPIES, Program, Step, unused_name
from kerasfuzz.corpus.sources import DATA
from kerasfuzz.corpus.training import (
    BY_OUTPUT,
    ENTRY_POINTS,
    ESSENTIALS,
    ON_ONE_BATCH,
    PLAIN_APIS,
    captured,
)
from kerasfuzz.corpus.values import (
    Object,
    Ref,
    Tensor,
    Value,
    children,
    drop,
    find,
    put,
    tensors,
)

_DENSE, _LOSS, _OPTIMIZER = PLAIN_APIS
# The arguments that have a part for each of a model's inputs.
_BY_INPUT = ("inputs", "x")


def _models(program: Program) -> list[Step]:
    return [step for step in program.steps if step.verb == "model"]


def _with_each(
    program: Program, names: tuple[str, ...], change: Callable[[Value], Value]
) -> Program:
    """Change these arguments of every step that needs a model, and the same in held-out data."""

    def changed(step: Step) -> Step:
        args = {name: change(x) if name in names else x for name, x in step.args.items()}
        if isinstance(held_out := args.get("validation_data"), tuple):
            pairs = zip(DATA, held_out, strict=False)
            args["validation_data"] = tuple(change(x) if name in names else x for name, x in pairs)
        return replace(step, args=args)

    return program.with_steps(changed(s) if s in program.model_steps else s for s in program.steps)


def use_one_dense_layer(program: Program) -> Iterator[Program]:
    """Put one Dense layer in the graph's place: on vectors, on sequences or on its own data."""
    models, own = _models(program), (s for s in program.steps if s not in program.model_steps)
    if len(models) == 1 and not any(s.method in ("quantize", "enable_lora") for s in own):
        inputs = tensors(program.inlined().by_name[models[0].name].args["inputs"])
        samples = next((x.shape[0] for x in inputs.values() if x.rank), 1)
        shapes = (samples, 1), (samples, samples + 1, 1)
        plain = [Tensor(shape, static=(None, *shape[1:]), place="call.x") for shape in shapes]
        spelt = [x for x in inputs.values() if x.values and x.is_float and x.rank > 1]
        yield from (_with_dense(program, each) for each in (*plain, *spelt[:1]))


def _with_dense(program: Program, data: Tensor) -> Program:
    wanted = ("x", "labels", "dense", "dense_out")
    x, y, layer, out = (unused_name(name, program.by_name) for name in wanted)
    graph = [
        Step("value", x, {"value": data}),
        Step("value", y, {"value": Tensor((*data.shape[:-1], 1), place="call.labels")}),
        Step("new", layer, {"units": 1}, _DENSE),
        Step("call", out, {"inputs": Ref(x)}, receiver=layer),
    ]
    changes: dict[tuple[str, ...], Callable[[Value], Value]] = {
        (*_BY_INPUT, "optional"): lambda _: Ref(x),
        ("y",): lambda _: Ref(y),
        ("outputs",): lambda _: Ref(out),
        ("blocks",): lambda blocks: [each | {"calls": [Ref(out)]} for each in blocks],
        ("loss",): lambda _: Object(_LOSS),
        ("loss_weights",): lambda weights: next(iter(find(float, weights).values()), weights),
    }
    for names, change in changes.items():
        program = _with_each(program, names, change)
    kept = [s for s in program.steps if s in program.model_steps or s.verb in ("new", "value")]
    return program.with_steps([*graph, *kept]).pruned()


def swap_a_call_for_dense(program: Program) -> Iterator[Program]:
    """The failure may need the model's inputs and outputs as they are, and not what is between."""
    layer = Step("new", unused_name("dense", program.by_name), {"units": 1}, _DENSE)
    for call in program.calls if program.models else ():
        if program.api_of(call) != _DENSE and (taken := list(find(Ref, call.args).values())):
            dense = Step("call", call.name, {"inputs": taken[0]}, receiver=layer.name)
            steps = (dense if step is call else step for step in program.steps)
            yield program.with_steps([layer, *steps]).pruned()


def use_the_original(program: Program) -> Iterator[Program]:
    """Go on with the model itself, in the place of one that is loaded or copied."""
    for copy in (step for step in program.steps if step.api in COPIES and program.models):
        model = program.models[0].name
        steps = (
            replace(s, receiver=model) if s.receiver == copy.name else s for s in program.steps
        )
        changed = program.with_steps(steps).replacing({Ref(copy.name): Ref(model)})
        yield changed.without([copy.name]).pruned()


def drop_the_last_steps(program: Program) -> Iterator[Program]:
    """A run of a model is slow, so many steps are tried at once."""
    ends = [program.index(step) for step in program.model_steps if step.verb == "call"]
    yield from (program.with_steps(program.steps[:end]).pruned() for end in ends)


def drop_all_options(program: Program) -> Iterator[Program]:
    for step in program.model_steps:
        args = {name: value for name, value in step.args.items() if name in ESSENTIALS}
        yield put(program, (program.index(step),), replace(step, args=args)).pruned()
    for step in program.model_steps:
        for name in (name for name in step.args if name not in ESSENTIALS):
            yield drop(program, (program.index(step), name)).pruned()


def simplify_blocks(program: Program) -> Iterator[Program]:
    """Take a block away, then all its habits at once, then all but one of its calls."""
    for step in _models(program):
        for index, block in enumerate(blocks_of(step)):
            at = (program.index(step), "blocks", index)
            yield drop(program, at).pruned()
            yield put(program, at, {n: x for n, x in block.items() if n in ("calls", "as")})
            for ref in find(Ref, block["calls"]).values():
                yield put(program, (*at, "calls"), [ref]).pruned()


def only_predict(program: Program) -> Iterator[Program]:
    """A fault in running the model needs no labels, and so no `compile`."""
    for step in (
        step for step in program.model_steps if step.method in ENTRY_POINTS and "x" in step.args
    ):
        plain = replace(step, method="predict_on_batch", args={"x": step.args["x"]})
        yield put(program, (program.index(step),), plain).pruned()


def take_one_batch(program: Program) -> Iterator[Program]:
    for step in (step for step in program.model_steps if step.method in ON_ONE_BATCH):
        args = {name: value for name, value in step.args.items() if name in DATA}
        whole = replace(step, method=ON_ONE_BATCH[step.method], args=args)
        yield put(program, (program.index(step),), whole).pruned()


def _with_parts(program: Program, names: tuple[str, ...], ends: Value, kept: list[Any]) -> Program:
    def change(value: Value) -> Value:
        if not isinstance(value, list | dict) or children(value).keys() != children(ends).keys():
            return value
        parts = {key: value[key] for key in kept}
        if len(kept) == 1:
            return parts[kept[0]]
        return parts if isinstance(value, dict) else list(parts.values())

    return _with_each(program, names, change).pruned()


def drop_an_end(program: Program) -> Iterator[Program]:
    """Keep just one of a model's outputs or inputs, or else all but one."""
    for model, names in itertools.product(_models(program)[:1], (BY_OUTPUT, _BY_INPUT)):
        keys = list(children(ends := model.args[names[0]]))
        for count in dict.fromkeys((1, max(len(keys) - 1, 1))):
            for kept in itertools.combinations(keys, count):
                variant = _with_parts(program, names, ends, list(kept))
                # An input that a layer still takes would become a constant.
                if not captured(variant) - captured(program):
                    yield variant


def compile_plainly(program: Program) -> Iterator[Program]:
    plain = {"loss": Object(_LOSS), "optimizer": Object(_OPTIMIZER, {"learning_rate": 0.5})}
    for step in (step for step in program.model_steps if step.method == "compile"):
        for name in (name for name in plain if name in step.args):
            yield put(program, (program.index(step), name), plain[name])


MODEL_PASSES = [
    drop_the_last_steps,
    use_the_original,
    use_one_dense_layer,
    only_predict,
    take_one_batch,
    drop_all_options,
    simplify_blocks,
    drop_an_end,
    compile_plainly,
    swap_a_call_for_dense,
]
