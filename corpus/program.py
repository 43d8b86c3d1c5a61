"""A program: a list of steps, each of which names its result for later ones to refer to."""

import itertools
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias, final

from kerasfuzz.corpus.values import (
    Address,
    Arguments,
    Function,
    Node,
    Object,
    Ref,
    Tensor,
    Value,
    find,
    map_each,
    walk,
)

Verb: TypeAlias = Literal["value", "new", "call", "model"]

MODEL = "keras.Model"
LOAD_MODEL, CLONE = "keras.saving.load_model", "keras.models.clone_model"
FROM_CONFIG, PICKLE = "keras.Model.from_config", "keras.Model.__reduce__"
# Each gives a model like an earlier one.
COPIES = (LOAD_MODEL, CLONE, FROM_CONFIG, PICKLE)
# Making one of these puts it in force for all of a program's models.
SCOPES = ("keras.RematScope", "keras.distribution.DataParallel", "keras.distribution.ModelParallel")


@final
@dataclass(frozen=True)
class Step(Node):
    """One of these, by its verb:

    value   names `args["value"]`, a tensor or a part of an earlier result
    new     makes an object of the class `api`
    call    calls the function `api`, the earlier object `receiver`, or a `method` of that
    model   wraps the steps between `args["inputs"]` and `args["outputs"]` into a model
    """

    verb: Verb
    name: str
    args: Arguments = field(default_factory=dict)
    api: str = ""
    receiver: str = ""
    method: str = ""
    # Where its arguments stood in the file that it was read from, for messages.
    key: Address = field(default=(), compare=False, repr=False)

    @cached_property
    def refs(self) -> list[Ref]:
        return list(find(Ref, self.args).values())

    @property
    def uses(self) -> set[str]:
        """The names of the steps that it needs."""
        return {self.receiver, *(ref.name for ref in self.refs)} - {""}

    @property
    def is_literal(self) -> bool:
        return self.verb == "value" and isinstance(self.args["value"], Tensor)

    def children(self) -> dict[Any, Value]:
        return self.args

    def with_children(self, new: dict[Any, Value]) -> Self:
        return replace(self, args=new)


@final
@dataclass(frozen=True)
class Program(Node):
    steps: tuple[Step, ...]
    # Keras's global settings.
    settings: Arguments = field(default_factory=dict)

    def children(self) -> dict[Any, Value]:
        return {"settings": self.settings, **dict(enumerate(self.steps))}

    def with_children(self, new: dict[Any, Value]) -> Self:
        steps = tuple(step for key, step in new.items() if key != "settings")
        return replace(self, steps=steps, settings=new["settings"])

    def with_steps(self, steps: Iterable[Step]) -> "Program":
        return Program(tuple(steps), self.settings)

    @cached_property
    def by_name(self) -> dict[str, Step]:
        return {step.name: step for step in self.steps}

    def index(self, step: Step) -> int:
        return list(self.by_name).index(step.name)

    def api_of(self, step: Step) -> str:
        """Return the name of the function that `step` calls, or of the class of its object."""
        return self.by_name[step.receiver].api if step.receiver else step.api

    def callee(self, step: Step) -> str:
        """Like `api_of`, but each method of a model has a name of its own."""
        is_method = step.receiver and self.api_of(step) in (MODEL, *COPIES)
        return f"{MODEL}.{step.method or 'call'}" if is_method else self.api_of(step)

    @cached_property
    def model_steps(self) -> list[Step]:
        """The steps that make a model or a scope for models, and all that depend on one."""
        return self.dependents(s.name for s in self.steps if s.api in (MODEL, *COPIES, *SCOPES))

    @property
    def models(self) -> list[Step]:
        return [step for step in self.steps if step.verb == "model"]

    @cached_property
    def calls(self) -> list[Step]:
        """The calls of functions, layers, losses and metrics, which declarations can judge."""
        later = {step.name for step in self.model_steps}
        computing = (s for s in self.steps if s.verb == "call" and s.method in ("", "update_state"))
        return [step for step in computing if step.name not in later]

    @property
    def target(self) -> str:
        """What it calls first. The store keeps it under this name."""
        return self.api_of(self.calls[0])

    @cached_property
    def names(self) -> frozenset[str]:
        """Every API that it names, as an argument too."""
        given = (x.name for _, x in walk(self) if isinstance(x, Function | Object))
        return frozenset({*given, *map(self.callee, self.steps)} - {""})

    @cached_property
    def has_data_flow(self) -> bool:
        """Whether some call takes what another step has computed."""
        taken = (self.by_name[ref.name] for step in self.calls for ref in step.refs)
        return not all(step.is_literal for step in taken)

    @cached_property
    def is_one_api(self) -> bool:
        """Whether all that it does is to call one function or object, once or more."""
        callees = {(step.api, step.receiver) for step in self.calls}
        return len(callees) == 1 and not (self.has_data_flow or self.model_steps)

    @property
    def forward(self) -> "Program":
        """What it computes before any model, with each tensor written where it is used."""
        return self.without(step.name for step in self.model_steps).inlined()

    def inlined(self) -> "Program":
        literals = {step.name: step.args["value"] for step in self.steps if step.is_literal}
        return self.replacing({Ref(name): x for name, x in literals.items()}).without(literals)

    def replacing(self, new: dict[Ref, Value]) -> "Program":
        return map_each(Ref, self, lambda _, ref: new.get(ref, ref)) if new else self

    def apart_from(self, other: "Program") -> "Program":
        """Return it with no step named as one of `other`'s is."""
        names: dict[str, str] = {}
        for step in self.steps:
            names[step.name] = unused_name(step.name, [*other.by_name, *names.values()])
        steps = (
            replace(s, name=names[s.name], receiver=names.get(s.receiver, "")) for s in self.steps
        )
        return map_each(Ref, self.with_steps(steps), lambda _, x: replace(x, name=names[x.name]))

    def dependents(self, names: Iterable[str]) -> list[Step]:
        """Return the steps of these names, and all that need them."""
        found = set(names)
        for step in self.steps if found else ():
            if step.uses & found:
                found.add(step.name)
        return [step for step in self.steps if step.name in found]

    def without(self, names: Iterable[str]) -> "Program":
        gone = {step.name for step in self.dependents(names)}
        return self.with_steps(s for s in self.steps if s.name not in gone) if gone else self

    def needed_for(self, names: Iterable[str]) -> "Program":
        """Return the steps of these names and all that they need. Objects keep their history."""
        needed, kept = set(names), []
        for step in reversed(self.steps):
            if step.name in needed or step.receiver in needed:
                needed |= step.uses
                kept.append(step)
        return self.with_steps(reversed(kept))

    def until(self, step: Step) -> "Program":
        """Return `step` with the earlier ones that it needs."""
        return self.with_steps(self.steps[: self.index(step) + 1]).needed_for([step.name])

    def pruned(self) -> "Program":
        """Return it without the tensors and objects that nothing computes with."""
        doing = (s for s in self.model_steps if s.verb == "call" or s.api in SCOPES)
        reading = (s for s in self.steps if s.verb == "value" and not s.is_literal)
        needed = self.needed_for(step.name for step in (*self.calls, *doing, *reading))
        return self if len(needed.steps) == len(self.steps) else needed


def unused_name(wanted: str, taken: Container[str]) -> str:
    names = itertools.chain([wanted], (f"{wanted}_{count}" for count in itertools.count(2)))
    return next(name for name in names if name not in taken)


def snake_case(api: str) -> str:
    """Return a name for a step from its API's: keras.layers.MaxPooling1D gives max_pooling1d."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", api.rpartition(".")[2]).lower()
    return words if words.isidentifier() and words.isascii() else "it"
