"""One call of a program with everything that it depends on: what a declaration sees."""

from dataclasses import dataclass, field, replace
from typing import Any, Self, final

from kerasfuzz.corpus.api import Api, Catalog
from kerasfuzz.corpus.program import Program, Step, snake_case, unused_name
from kerasfuzz.corpus.values import Arguments, Node, Value, placed, put


@final
@dataclass(frozen=True)
class Call(Node):
    api: Api = field(repr=False)
    # How its object was made: the constructor's arguments, and each set-up method's one.
    init: Arguments = field(default_factory=dict)
    args: Arguments = field(default_factory=dict)
    settings: Arguments = field(default_factory=dict)

    @classmethod
    def of(cls, api: Api, arguments: Arguments, settings: Arguments | None = None) -> Self:
        """Sort `arguments` between the object and the call, in the order of the signature."""
        sections: dict[str, Arguments] = {"init": {}, "args": {}}
        for name in api.parameters:
            if name in arguments:
                sections[api.section_of(name)][name] = arguments[name]
        init, args = placed(sections["init"], "init"), placed(sections["args"], "call")
        return cls(api, init, args, settings or {})

    @classmethod
    def at(cls, program: Program, step: Step, catalog: Catalog) -> Self:
        api, init = catalog[program.api_of(step)], {}
        if step.receiver:
            init = dict(program.by_name[step.receiver].args)
            for each in set_up_steps(program, step.receiver, api):
                init[each.method] = next(iter(each.args.values()))
        return cls(api, init, step.args, program.settings)

    @property
    def target(self) -> str:
        return self.api.name

    @property
    def arguments(self) -> Arguments:
        return {**self.args, **self.init}

    @property
    def with_defaults(self) -> Arguments:
        return {name: p.default for name, p in self.api.parameters.items()} | self.arguments

    def children(self) -> dict[Any, Value]:
        return {"settings": self.settings, "init": self.init, "args": self.args}

    def with_children(self, new: dict[Any, Value]) -> Self:
        return replace(self, **new)

    def giving(self, name: str, value: Value) -> Self:
        return put(self, (self.api.section_of(name), name), value)

    def alone(self) -> Program:
        return with_call_added(Program((), self.settings), self)


def set_up_steps(program: Program, name: str, api: Api) -> list[Step]:
    """Return the steps, such as `adapt`, that prepare the object `name` for its first call."""
    found = []
    for step in (step for step in program.steps if step.receiver == name):
        is_computed = any(not program.by_name[ref.name].is_literal for ref in step.refs)
        if step.method not in api.set_up or is_computed:
            break
        found.append(step)
    return found


def _object_steps(call: Call, name: str) -> list[Step]:
    methods = {n: method for n, method in call.api.set_up.items() if call.init.get(n) is not None}
    init = {n: value for n, value in call.init.items() if n not in call.api.set_up}
    return [Step("new", name, init, call.target)] + [
        Step("call", f"{name}_{n}", {method.parameters[0].name: call.init[n]}, "", name, n)
        for n, method in methods.items()
    ]


def with_call_added(program: Program, call: Call, receiver: str = "") -> Program:
    """Append `call`: on the object `receiver`, or else on a new one if it needs one."""
    name, steps = unused_name(snake_case(call.target), program.by_name), []
    if call.api.kind == "function":
        return program.with_steps([*program.steps, Step("call", name, call.args, call.target)])
    if not receiver:
        receiver, steps = name, _object_steps(call, name)
    result = unused_name(f"{receiver}_out", program.by_name)
    return program.with_steps(
        [*program.steps, *steps, Step("call", result, call.args, "", receiver)]
    )


def with_call_changed(program: Program, step: Step, call: Call) -> Program:
    """Give `step` the arguments of `call`, and its object those of `call`'s."""
    new = {step.name: [replace(step, args=call.args)]}
    if step.receiver:
        new |= {old.name: [] for old in set_up_steps(program, step.receiver, call.api)}
        new[step.receiver] = _object_steps(call, step.receiver)
    steps = (each for old in program.steps for each in new.get(old.name, [old]))
    return Program(tuple(steps), call.settings)
