"""Wraps a program of layers into a model that trains, and fits old training to a changed one."""

from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.data import filled, resized
from kerasfuzz.corpus.program import MODEL, Program, Step, unused_name
from kerasfuzz.corpus.scaling import with_unknown_batch
from kerasfuzz.corpus.training import Training
from kerasfuzz.corpus.values import Arguments, Object, Ref, Tensor, find, map_tensors, put, tensors
from kerasfuzz.fuzz.mutation.structure import Editor

_OPTIMIZERS = [Object(f"keras.optimizers.{name}") for name in ("SGD", "SGD", "Adam", "RMSprop")]
_ATTEMPTS = 6
# How often one of several inputs has a single sample, on which entry points disagree.
_UNEQUAL_CHANCE = 0.4


def trained(forward: Program, editor: Editor, like: Program | None = None) -> Program | None:
    """Return `forward` in a model. It keeps what still fits of the last `compile` of `like`."""
    forward = ready_for_batches(forward.until(forward.calls[-1]))
    output = editor.results_of(forward).get(Ref(forward.calls[-1].name))
    if not output or output.rank < 2:
        return None
    # Learning moves the output, so the loss must take any values.
    given = {"y_pred": replace(filled(output, "signed"), static=None)}
    old = like and Training.of(like)
    kept = (old and old.objectives(given["y_pred"], editor.registry.catalog)) or []
    if not (loss := _objective("loss", kept[:1], given, editor)):
        return None
    metric = _objective("metric", kept[1:], given | {"y_true": loss.args["y_true"]}, editor)
    compiling, data = _arguments(loss, editor)
    compiling |= {"metrics": [Object(metric.target, metric.init)]} if metric else {}
    if old:
        optimizer = old.compiling.get("optimizer")
        compiling |= {"optimizer": optimizer} if optimizer and not find(Ref, optimizer) else {}
        data |= {name: x for name, x in old.entry.args.items() if name == "batch_size"}
    model = in_a_model(forward, compiling, data)
    inputs = [index for index, step in enumerate(model.steps) if step.is_literal]
    if len(inputs) > 1 and editor.rng.random() < _UNEQUAL_CHANCE:
        x = model.steps[index := editor.rng.choice(inputs)].args["value"]
        return put(model, (index, "value"), resized(x, (1, *x.shape[1:])))
    return model


def trained_with(loss: Call, editor: Editor) -> Program | None:
    """Return a model of one Dense layer that trains with `loss`."""
    y_true, y_pred = loss.args.get("y_true"), loss.args.get("y_pred")
    if not isinstance(y_true, Tensor) or not isinstance(y_pred, Tensor) or y_pred.rank < 2:
        return None
    arguments = {"units": y_pred.shape[-1], "inputs": Tensor(y_pred.shape)}
    dense = Call.of(editor.registry.catalog["keras.layers.Dense"], arguments)
    return in_a_model(ready_for_batches(dense.alone()), *_arguments(loss, editor))


def ready_for_batches(forward: Program) -> Program:
    """`fit` takes no carried mask, and sets `training` itself."""

    def as_input(_: object, x: Tensor) -> Tensor:
        return with_unknown_batch(replace(x, static=None, keras_mask=None))

    def ready(step: Step) -> Step:
        args = {name: value for name, value in step.args.items() if name != "training"}
        return replace(step, args=map_tensors(args, as_input))

    return forward.with_steps(ready(s) if s in forward.calls else s for s in forward.steps)


def _objective(kind: str, kept: list[Call], given: Arguments, editor: Editor) -> Call | None:
    registry, rng = editor.registry, editor.rng
    fitting = [t for t in registry.targets.values() if t.api.kind == kind and "y_pred" in t.domains]
    drawn = rng.choices([t for t in fitting if t.name not in registry.skipped], k=_ATTEMPTS)
    for old, target in [*((x, registry[x.target]) for x in kept), *((None, t) for t in drawn)]:
        if old:
            call = target.repair(replace(old, args=old.args | given), rng, pinned=given)
        else:
            call = target.generate(rng, given, attempts=2)
        is_valid = call and (target.is_guessed or target.label(call).validity == "valid")
        if call and is_valid and call.api.kind != "function" and "y_true" in call.args:
            return call
    return None


def _arguments(loss: Call, editor: Editor) -> tuple[Arguments, Arguments]:
    """Return those of `compile` and of `fit`, which needs one number for a batch."""
    init = {n: x for n, x in loss.init.items() if n != "reduction" or x not in (None, "none")}
    compiling = {"loss": Object(loss.target, init), "optimizer": editor.rng.choice(_OPTIMIZERS)}
    samples, weight = loss.args["y_pred"].shape[0], loss.args.get("sample_weight")
    data = {"y": loss.args["y_true"], "batch_size": editor.rng.randint(1, samples)}
    if isinstance(weight, Tensor) and weight.shape[:1] == (samples,):
        data["sample_weight"] = weight
    return compiling, map_tensors(data, lambda _, x: replace(x, static=None, keras_mask=None))


def with_inputs_named(forward: Program) -> tuple[Program, list[Ref]]:
    """Give each tensor that the calls take a step of its own, as a model's input needs."""
    inputs: dict[str, Step] = {}
    for step in forward.calls:
        for address, tensor in tensors(step).items():
            name = unused_name("x", [*forward.by_name, *inputs])
            inputs[name] = Step("value", name, {"value": tensor})
            forward = put(forward, (forward.index(step), *address), Ref(name))
    return forward.with_steps([*inputs.values(), *forward.steps]), list(map(Ref, inputs))


def in_a_model(forward: Program, compiling: Arguments, data: Arguments) -> Program:
    """Make each tensor of `forward` an input, then compile and fit."""
    # The user's own class or file may be called "model" too.
    taken = Program(tuple(Step("value", name) for name in ("model", "compile", "fit")))
    forward, inputs = with_inputs_named(forward.apart_from(taken))
    x = inputs if len(inputs) != 1 else inputs[0]
    training = [
        Step("model", "model", {"inputs": x, "outputs": Ref(forward.calls[-1].name)}, MODEL),
        Step("call", "compile", compiling, receiver="model", method="compile"),
        Step("call", "fit", {"x": x} | data, receiver="model", method="fit"),
    ]
    return forward.with_steps([*forward.steps, *training])
