"""Format 1: one API, with add-ons for further calls, a chain of layers and training.

It spells some programs more briefly than a list of steps does. Only this module knows its keys.
"""

from collections.abc import Callable
from typing import Any

from kerasfuzz.corpus.encoding import (
    arguments_from_data,
    arguments_to_data,
    check_keys,
    check_length,
    list_from_data,
    refuse,
    value_from_data,
    value_to_data,
)
from kerasfuzz.corpus.program import MODEL, Program, Step, Verb, snake_case, unused_name
from kerasfuzz.corpus.values import (
    Address,
    Arguments,
    File,
    Function,
    Object,
    Ref,
    Tensor,
    Value,
    find,
    placed,
    put,
    tensors,
)

_SECTIONS = ("settings", "init", "prepare", "call", "then", "chain", "train")
_PREPARE_KEYS = ("adapt", "quantize", "build")
_NOT_LAYERS = tuple(
    f"keras.{family}."
    for family in ("losses", "metrics", "optimizers", "initializers", "regularizers", "constraints")
)
_COMPILE_KEYS = ("loss", "metrics", "optimizer")
_FIT_KEYS = ("y", "sample_weight", "batch_size")
# What each key of `train` must be, with the words for that. The first two are required.
_TRAIN_FORMS: dict[str, tuple[Callable[[Value], bool], str]] = {
    "loss": (lambda x: isinstance(x, Object | Function), "an object or a function"),
    "y": (lambda x: isinstance(x, Tensor), "a tensor"),
    "metrics": (lambda x: isinstance(x, list), "a list"),
    "batch_size": (lambda x: type(x) is int and x > 0, "a whole number from 1"),
}


def read(data: dict[str, Any]) -> Program:
    check_keys(data, ("format", "target", *_SECTIONS), ())
    if not isinstance(data.get("target"), str):
        refuse(("target",), "expected a name, such as keras.layers.Dense")
    if "call" not in data:
        refuse(("call",), "missing; it holds the arguments of the call")
    sections: dict[str, Any] = {
        name: arguments_from_data(data.get(name), (name,))
        for name in _SECTIONS
        if name not in ("then", "chain")
    }
    later = enumerate(list_from_data(data.get("then") or [], ("then",)))
    sections["then"] = [arguments_from_data(call, ("then", index)) for index, call in later]
    links = list_from_data(data.get("chain") or [], ("chain",))
    sections["chain"] = value_from_data(links, ("chain",))
    _check(sections)
    return _program(data["target"].strip(), **placed(sections))


def _check(sections: dict[str, Any]) -> None:
    chain, train = sections["chain"], sections["train"]
    for address in (*find(Ref, sections), *find(File, sections)):
        refuse(address, "this needs format 2, a list of steps")
    if not all(isinstance(link, Object) for link in chain):
        refuse(("chain",), "expected layers, each written {object: NAME, init: {...}}")
    if sections["then"] and (chain or train):
        refuse(("train" if train else "chain",), "needs a layer as its target, and no `then`")
    check_keys(sections["prepare"], _PREPARE_KEYS, ("prepare",))
    check_keys(train, (*_COMPILE_KEYS, *_FIT_KEYS), ("train",))
    if train and (key := _misfit(train)):
        refuse(("train", key), f"expected {_TRAIN_FORMS[key][1]}")


def _misfit(train: Arguments) -> str | None:
    given = {"loss": None, "y": None} | train
    unfit = (k for k, (fits, _) in _TRAIN_FORMS.items() if k in given and not fits(given[k]))
    return next(unfit, None)


def _program(target: str, **sections: Any) -> Program:
    """With no catalog at hand, a function is made like an object: validation tells them apart."""
    steps: dict[str, Step] = {}

    def add(verb: Verb, name: str, args: Arguments, key: Address, **callee: str) -> str:
        check_length(len(steps) + 1, key[:1])
        name = unused_name(name, steps)
        steps[name] = Step(verb, name, args, key=key, **callee)
        return name

    call, train, refs = sections["call"], sections["train"], []
    for address, tensor in _inputs(call).items() if train else ():
        refs.append(Ref(add("value", "x", {"value": tensor}, ("call", *address))))
        call = put(call, address, refs[-1])
    head = add("new", snake_case(target), sections["init"], ("init",), api=target)
    for method in (key for key in _PREPARE_KEYS if sections["prepare"].get(key) is not None):
        argument = {"0": sections["prepare"][method]}
        add("call", method, argument, ("prepare", method), receiver=head, method=method)
    for index, args in enumerate([call, *sections["then"]]):
        key: Address = ("then", index - 1) if index else ("call",)
        result = add("call", f"{head}_out", args, key, receiver=head)
    for index, link in enumerate(sections["chain"]):
        layer = add("new", snake_case(link.name), link.init, ("chain", index), api=link.name)
        result = add("call", f"{layer}_out", {"0": Ref(result)}, ("chain", index), receiver=layer)
    if train:
        x = refs[0] if len(refs) == 1 else refs
        model = add("model", "model", {"inputs": x, "outputs": Ref(result)}, ("train",), api=MODEL)
        for method, keys, data in (("compile", _COMPILE_KEYS, {}), ("fit", _FIT_KEYS, {"x": x})):
            args = data | {key: train[key] for key in keys if key in train}
            add("call", method, args, ("train",), receiver=model, method=method)
    return Program(tuple(steps.values()), sections["settings"])


def _inputs(call: Arguments) -> dict[Address, Tensor]:
    return {at: x for at, x in tensors(call).items() if at[-1] != "keras_mask"}


def write(program: Program, keeps_data: bool) -> dict[str, Any] | None:
    """Return None if format 1 cannot express `program`."""
    if (sections := _sections(program)) is None:
        return None
    data: dict[str, Any] = {"format": 1, "target": program.target}
    for name in (name for name in _SECTIONS if sections.get(name) or name == "call"):
        section, place = sections[name], (name,) if keeps_data else None
        if name == "then":
            data[name] = [arguments_to_data(x, place and (name, i)) for i, x in enumerate(section)]
        else:
            data[name] = (value_to_data if name == "chain" else arguments_to_data)(section, place)
    return data


def _sections(program: Program) -> dict[str, Value] | None:
    given = [r.name for s in program.calls for r in s.refs if program.by_name[r.name].is_literal]
    forward = program.forward
    first, *later = forward.calls
    before = forward.steps[: forward.index(first)]
    prepare = {
        step.method: next(iter(step.args.values()))
        for step in before
        if step.method in _PREPARE_KEYS and step.receiver == first.receiver and len(step.args) == 1
    }
    made = {step.name: step for step in forward.steps if step.verb == "new"}
    is_all_there_is = len(forward.steps) == len(made) + len(prepare) + len(forward.calls)
    if (
        not is_all_there_is
        or len(set(given)) < len(given)  # One tensor is passed twice.
        or set(made) != {step.receiver for step in forward.calls} - {""}
        or any(step.refs for step in (*before, first, *made.values()))
        or any(step.method for step in forward.calls)
        or find(File, forward)
    ):
        return None
    init = made[first.receiver].args if first.receiver else {}
    sections = {"settings": program.settings, "init": init, "prepare": prepare, "call": first.args}
    if program.is_one_api:
        return sections | {"then": [step.args for step in later]}
    is_chain = len(made) == len(forward.calls) and all(
        list(step.args.values()) == [Ref(earlier.name)]
        for earlier, step in zip(forward.calls, later, strict=False)
    )
    if not is_chain or any(s.api.startswith(_NOT_LAYERS) for s in made.values()):
        return None
    chain = [Object(made[step.receiver].api, made[step.receiver].args) for step in later]
    train = _train(program, given) if program.model_steps else {}
    return None if train is None else sections | {"chain": chain, "train": train}


def _train(program: Program, given: list[str]) -> Arguments | None:
    if [step.api or step.method for step in program.model_steps] != [MODEL, "compile", "fit"]:
        return None
    model, compiling, fitting = program.model_steps
    x = Ref(given[0]) if len(given) == 1 else list(map(Ref, given))
    train = compiling.args | {key: value for key, value in fitting.args.items() if key != "x"}
    is_usual = (
        model.args == {"inputs": x, "outputs": Ref(program.calls[-1].name)}
        and fitting.args.get("x") == x
        and not tensors(program.calls[0])
        and train.keys() <= {*_COMPILE_KEYS, *_FIT_KEYS}
        and not (find(Ref, train) or _misfit(train))
    )
    return train if is_usual else None
