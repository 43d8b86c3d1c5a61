"""Format 2: a program as its list of steps."""

from typing import Any, get_args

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
from kerasfuzz.corpus.errors import did_you_mean
from kerasfuzz.corpus.program import MODEL, Program, Step, Verb, unused_name
from kerasfuzz.corpus.values import Address, Arguments, Ref, Tensor, find, placed

_VERBS: tuple[Verb, ...] = get_args(Verb)


def read(data: dict[str, Any]) -> Program:
    check_keys(data, ("format", "settings", "steps"), ())
    listed = list_from_data(data.get("steps"), ("steps",))
    check_length(len(listed), ("steps",))
    names = [str(each.get("let")) for each in listed if isinstance(each, dict)]
    steps: dict[str, Step] = {}
    for index, each in enumerate(listed):
        step = _read_step(each, ("steps", index), steps, unused_name("out", [*steps, *names]))
        steps[step.name] = step
    settings = arguments_from_data(data.get("settings"), ("settings",))
    program = Program(tuple(steps.values()), settings)
    if not program.calls:
        refuse(("steps",), "none of them calls a function, a layer, a loss or a metric")
    return program


def _read_step(data: Any, key: Address, earlier: dict[str, Step], spare_name: str) -> Step:
    if isinstance(data, dict):
        check_keys(data, ("let", "args", *_VERBS), key)
    verbs = [verb for verb in _VERBS if isinstance(data, dict) and verb in data]
    if len(verbs) != 1:
        refuse(key, f"a step is a mapping with exactly one of the keys {', '.join(_VERBS)}")
    name = data.get("let", spare_name)
    if not isinstance(name, str) or not (name.isidentifier() and name.isascii()) or name == "keras":
        refuse((*key, "let"), "expected a name of letters, digits and _, other than keras")
    if name in earlier:
        refuse((*key, "let"), f"an earlier step is already named {name}")
    step = _step(verbs[0], name, data, key, earlier)
    for address, ref in find(Ref, step.args).items():
        if ref.name not in earlier:
            hint = did_you_mean(ref.name, earlier)
            refuse((*step.key, *address), f"no earlier step is named {ref.name!r:.40}{hint}")
    return step


def _with_blocks(args: Arguments) -> Arguments:
    """`nested` and `wrapper` are short for one block of one call."""
    if "nested" not in args or "blocks" in args:
        return args
    block = {"calls": [args.pop("nested")], "as": args.pop("wrapper", "sequential")}
    wrapping = {"made": "outside", "mask": "computed"} if block["as"] == "layer" else {}
    return args | {"blocks": [block | wrapping]}


def _step(verb: Verb, name: str, data: Any, key: Address, earlier: dict[str, Step]) -> Step:
    if verb in ("value", "model") and "args" in data:
        refuse((*key, "args"), f"a step with `{verb}` takes none")
    if verb == "value":
        value = value_from_data(data[verb], (*key, verb))
        if not isinstance(value, Tensor | Ref):
            refuse((*key, verb), "expected {tensor: SHAPE} or {ref: NAME}")
        return Step(verb, name, {verb: placed(value, "call", name)}, key=key)
    if verb == "model":
        args = _with_blocks(arguments_from_data(data[verb], (*key, verb)))
        return Step(verb, name, placed(args, "call"), MODEL, key=(*key, verb))
    if not isinstance(data[verb], str):
        refuse((*key, verb), "expected a name")
    given, callee, key = data.get("args"), data[verb].strip(), (*key, "args")
    if isinstance(given, list):  # Validation gives these their parameters' names.
        given = {str(position): value for position, value in enumerate(given)}
    args = placed(arguments_from_data(given, key), "init" if verb == "new" else "call")
    receiver, _, method = callee.partition(".")
    if verb == "call" and receiver in earlier:
        return Step(verb, name, args, receiver=receiver, method=method, key=key)
    return Step(verb, name, args, callee, key=key)


def write(program: Program, keeps_data: bool) -> dict[str, Any]:
    used = {name for step in program.steps for name in step.uses}
    settings = {"settings": arguments_to_data(program.settings, None)} if program.settings else {}
    steps = [
        ({"let": step.name} if step.name in used or step.verb != "call" else {})
        | _write_step(step, keeps_data)
        for step in program.steps
    ]
    return {"format": 2, **settings, "steps": steps}


def _write_step(step: Step, keeps_data: bool) -> dict[str, Any]:
    place = ("init" if step.verb == "new" else "call",) if keeps_data else None
    if step.verb == "value":
        return {"value": value_to_data(step.args["value"], place and (*place, step.name))}
    args = arguments_to_data(step.args, place)
    if step.verb == "model":
        return {"model": args}
    callee = ".".join(filter(None, (step.api, step.receiver, step.method)))
    return {step.verb: callee} | ({"args": args} if args else {})
