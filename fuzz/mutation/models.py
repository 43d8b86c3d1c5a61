"""Model cases: a layer followed by a chain of others, perhaps trained.

Each later part is made and labelled by its own declaration, as a call on the output before it.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from corpus.data import resized
from corpus.failure import Label
from corpus.values import Arguments, Case, Function, Object, Tensor, map_tensors, put, tensors
from fuzz.declaration.context import worst
from fuzz.declaration.target import Target
from fuzz.targets.registry import Registry

# Gives the one output of a case's symbolic call, or None.
OutputOf: TypeAlias = Callable[[Case], Tensor | None]

# Layers that carry, consume or drop a mask, and that take whatever values come.
_LINKS = [
    f"keras.layers.{name}"
    for names in (
        "Dense Dense Activation Dropout Masking Softmax Flatten Permute RepeatVector EinsumDense",
        "LayerNormalization BatchNormalization GroupNormalization UnitNormalization",
        "LSTM GRU SimpleRNN Bidirectional TimeDistributed Conv1D MaxPooling1D ZeroPadding1D",
        "GlobalAveragePooling1D GlobalMaxPooling1D Cropping1D UpSampling1D Conv2D",
    )
    for name in names.split()
]
_OPTIMIZERS = [Object(f"keras.optimizers.{name}") for name in ("SGD", "SGD", "Adam", "RMSprop")]
_ATTEMPTS = 6

UNEQUAL_BATCHES = Label("unknown", "unequal leading sizes")


def makes_a_mask(case: Case) -> bool:
    is_carried = any(tensor.keras_mask for tensor in tensors(case.call).values())
    return is_carried or any(name.startswith("mask_") for name in case.init)


def leading_sizes(case: Case) -> set[int]:
    return {tensor.shape[0] if tensor.rank else 0 for tensor in tensors(case.call).values()}


def _with_known_sizes(case: Case) -> Case:
    known: Case = map_tensors(replace(case, train={}), lambda _, x: replace(x, static=None))
    return known


def _with_equal_batches(case: Case) -> Case:
    batch = max(leading_sizes(case))
    call = map_tensors(case.call, lambda _, x: resized(x, (batch, *x.shape[1:])))
    return replace(case, call=call)


def _as_input(output: Tensor) -> Tensor:
    """A layer's output can hold anything, so what takes it must allow signed values."""
    return replace(output, fill="signed", static=(None, *output.shape[1:]) if output.rank else None)


def _part(part: Object | Function, registry: Registry, *inputs: Tensor, **named: Tensor) -> Case:
    names = [parameter.name for parameter in registry[part.name].api.call]
    init = part.init if isinstance(part, Object) else {}
    return Case(part.name, init, dict(zip(names, inputs, strict=False)) | named)


def parts(case: Case, registry: Registry, output_of: OutputOf) -> Iterator[Case | None]:
    """Yield each later part as a case of its own, or None where its input is not known."""
    known = _with_known_sizes(case)
    for index, link in enumerate(case.chain):
        output = output_of(replace(known, chain=case.chain[:index]))
        yield _part(link, registry, _as_input(output)) if output else None
    if case.train:
        output = output_of(known)
        for part in (case.train["loss"], *case.train.get("metrics", ())):
            if not output or not isinstance(part, Object | Function):
                yield None
                continue
            weighs = part is case.train["loss"] and "sample_weight" in case.train
            extra = {"sample_weight": case.train["sample_weight"]} if weighs else {}
            yield _part(part, registry, case.train["y"], replace(output, fill="signed"), **extra)


def label(case: Case, registry: Registry, output_of: OutputOf) -> Label:
    if not case.is_model:
        return registry[case.target].label(case)
    inputs = tensors(case.call).values()
    if any(None in tensor.symbolic_shape[1:] or not tensor.rank for tensor in inputs) or not inputs:
        return Label("unknown", "model inputs")
    if case.train and not _can_train(case):
        return Label("unknown", "training data")
    equal = _with_equal_batches(case) if case.train else case
    labels = [registry[case.target].label(equal)]
    if labels[0].validity == "invalid":
        return labels[0]
    for part in parts(equal, registry, output_of):
        is_sound = part and part.target in registry.targets
        found = (
            registry[part.target].label(part) if part and is_sound else Label("unknown", "model")
        )
        # What a later part refuses is its own target's business, not a model's.
        labels.append(found if found.validity != "invalid" else Label("unknown", "model"))
    is_unequal = case.train and len(leading_sizes(case)) > 1
    return worst([*labels, UNEQUAL_BATCHES] if is_unequal else labels)


def _can_train(case: Case) -> bool:
    batch = max(leading_sizes(case))
    data = [case.train[name] for name in ("y", "sample_weight") if name in case.train]
    inputs = tensors(case.call).values()
    return (
        leading_sizes(case) <= {1, batch}
        and all(isinstance(each, Tensor) and each.shape[:1] == (batch,) for each in data)
        and all(x.symbolic_shape[0] is None and x.dtype != "string" for x in inputs)
        and not any(tensor.keras_mask for tensor in tensors(case).values())
        and "training" not in case.call
    )


def grow(case: Case, registry: Registry, rng: random.Random, output_of: OutputOf) -> Case | None:
    """Return a model that starts with `case`'s layer, or that trains with `case`'s loss."""
    if registry[case.target].api.kind == "loss":
        return _trained_with(case, registry, rng)
    is_masked = makes_a_mask(case)
    trains = rng.random() < (0.2 if is_masked else 0.5)  # `fit` takes no carried mask.
    head = _as_head(case, trains)
    for _ in range(rng.randint(not trains, 3)):
        output = output_of(_with_known_sizes(head))
        names = _links(registry, reading_a_mask=is_masked and rng.random() < 0.5)
        if output and output.rank > 1 and (link := _draw_link(names, output, registry, rng)):
            head = replace(head, chain=[*head.chain, link])
    if trains and (output := output_of(_with_known_sizes(head))) and output.rank > 1:
        head = replace(head, train=_draw_training(output, registry, rng))
    if head.train and len(inputs := tensors(head.call)) > 1 and rng.random() < 0.4:
        address, tensor = rng.choice(list(inputs.items()))
        head = put(head, ("call", *address), resized(tensor, (1, *tensor.shape[1:])))
    is_sound = head.is_model and label(head, registry, output_of).rule not in (
        "model",
        "training data",
    )
    return head if is_sound else None


def _as_head(case: Case, trains: bool) -> Case:
    def as_input(_: object, x: Tensor) -> Tensor:
        static = (None, *x.shape[1:]) if x.rank else None
        return replace(x, static=static, keras_mask=None if trains else x.keras_mask)

    call = {name: value for name, value in case.call.items() if not (trains and name == "training")}
    return replace(case, call=map_tensors(call, as_input), then=[])


def _draw_object(
    names: list[str], given: Callable[[Target], Arguments], registry: Registry, rng: random.Random
) -> Case | None:
    for name in rng.choices(names, k=_ATTEMPTS) if names else ():
        target = registry[name]
        case = target.generate(rng, given(target), attempts=2)
        if case and (target.is_guessed or target.label(case).validity == "valid"):
            return case
    return None


def _links(registry: Registry, reading_a_mask: bool) -> list[str]:
    names = [name for name in _LINKS if name in registry.catalog]
    return [name for name in names if "mask" in registry[name].domains or not reading_a_mask]


def _draw_link(
    names: list[str], output: Tensor, registry: Registry, rng: random.Random
) -> Object | None:
    case = _draw_object(names, lambda t: {t.api.call[0].name: _as_input(output)}, registry, rng)
    return Object(case.target, case.init) if case else None


def _classes(kind: str, registry: Registry) -> list[str]:
    fitting = [t for t in registry.targets.values() if t.api.kind == kind and "y_pred" in t.domains]
    return [target.name for target in fitting if target.name not in registry.skipped]


def _draw_training(output: Tensor, registry: Registry, rng: random.Random) -> Arguments:
    given = {"y_pred": replace(output, fill="signed")}
    if not (loss := _draw_object(_classes("loss", registry), lambda _: given, registry, rng)):
        return {}
    train = _training(loss, rng)
    given["y_true"] = train["y"]
    if metric := _draw_object(_classes("metric", registry), lambda _: given, registry, rng):
        train["metrics"] = [Object(metric.target, metric.init)]
    return train


def _training(loss: Case, rng: random.Random) -> Arguments:
    # `fit` needs one number for a batch.
    init = {
        name: v for name, v in loss.init.items() if name != "reduction" or v not in (None, "none")
    }
    y, y_pred = (loss.call[name] for name in ("y_true", "y_pred"))
    train = {"loss": Object(loss.target, init), "y": y, "optimizer": rng.choice(_OPTIMIZERS)}
    train["batch_size"] = rng.randint(1, y_pred.shape[0])
    weight = loss.call.get("sample_weight")
    if isinstance(weight, Tensor) and weight.shape[:1] == y_pred.shape[:1]:
        train["sample_weight"] = weight
    bare: Arguments = map_tensors(train, lambda _, x: replace(x, static=None, keras_mask=None))
    return bare


def _trained_with(loss: Case, registry: Registry, rng: random.Random) -> Case | None:
    y_pred = loss.call.get("y_pred")
    if (
        not isinstance(y_pred, Tensor)
        or y_pred.rank < 2
        or not isinstance(loss.call.get("y_true"), Tensor)
    ):
        return None
    inputs = Tensor(y_pred.shape, static=(None, *y_pred.shape[1:]))
    return Case(
        "keras.layers.Dense",
        {"units": y_pred.shape[-1]},
        {"inputs": inputs},
        train=_training(loss, rng),
    )
