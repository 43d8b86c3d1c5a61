"""How a model's calls are grouped: into nested models, and classes such as users write."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.values import Arguments, Ref, Value, find, walk

CLASSES = ("layer", "model")
KINDS = (*CLASSES, "sequential", "functional", "lambda", "function")
# By the model's style: the kind of its outermost block.
STYLES = {"functional": "functional", "sequential": "sequential", "subclassed": "model"}
_REBUILDING = ("save", "__reduce__", "from_config", "clone_model", "ModelCheckpoint")

# What a block calls: a layer, by the name of its step, or another block.
Part: TypeAlias = "str | Block"


class Overlap(Exception):
    """Two blocks share a call, and neither holds the other."""


def takes_one_tensor(call: Step) -> bool:
    return bool(call.receiver) and len(call.args) == 1 and not _holds_several(*call.args.values())


def _holds_several(value: Value) -> bool:
    return isinstance(value, list | tuple | dict)


@dataclass(eq=False)
class Block:
    habits: Arguments
    calls: list[Step]
    # What its calls take from outside, and what is taken of them there.
    inputs: list[Value]
    outputs: list[Ref]
    # In the order in which they run.
    items: list["Step | Block"] = field(default_factory=list)
    is_outermost: bool = False

    @property
    def kind(self) -> str:
        return str(self.habits.get("as", KINDS[0]))

    @property
    def parts(self) -> list[Part]:
        called = (x if isinstance(x, Block) else x.receiver for x in self.items)
        return list(dict.fromkeys(filter(None, called)))

    @property
    def is_a_chain(self) -> bool:
        """Whether each item is a layer of its own that takes only what the one before gives."""
        given = self.inputs
        for item in self.items:
            if isinstance(item, Block):
                is_link = item.inputs == given and "gives" not in item.habits
            else:
                is_link = takes_one_tensor(item) and list(item.args.values()) == given
            if len(given) != 1 or not is_link:
                return False
            given = list(item.outputs) if isinstance(item, Block) else [Ref(item.name)]
        return len(given) == 1 and given == self.outputs and len(self.parts) == len(self.items)

    def descendants(self) -> Iterator["Block"]:
        """Yield itself and every block inside it."""
        yield self
        for item in self.items:
            yield from item.descendants() if isinstance(item, Block) else ()


def blocks_of(model: Step) -> list[Arguments]:
    return list(model.args.get("blocks", ()))


def habits_of(program: Program) -> list[tuple[str, Value]]:
    """Return those of all its models and their blocks. Each has its kind as `as`."""
    found: list[Arguments] = []
    for model in program.models:
        kind = STYLES.get(model.args.get("style", ""), "functional")
        found += [{"as": kind} | model.args.get("habits", {})]
        found += [{"as": KINDS[0]} | each for each in blocks_of(model)]
    return [item for each in found for item in each.items() if item[0] != "calls"]


def has_habit(program: Program, *names: str) -> bool:
    return any(name in names for name, _ in habits_of(program))


def is_rebuilt(program: Program) -> bool:
    """Say whether one of its models is made again from a config, or saved with one."""
    return any(name.rpartition(".")[2] in _REBUILDING for name in program.names)


class Graph:
    """The calls inside one model. `inputs` are the values by which they take the model's own."""

    def __init__(self, program: Program, model: Step, inputs: Collection[Value]) -> None:
        self.program, self.model, self._inputs = program, model, inputs
        self._outputs = list(find(Ref, model.args["outputs"]).values())
        self.calls = program.needed_for(ref.name for ref in self._outputs).calls
        self._places = {call.name: index for index, call in enumerate(self.calls)}

    def _taken(self, calls: list[Step]) -> list[Value]:
        values = (x for call in calls for _, x in walk(call) if not _holds_several(x))
        return [x for x in values if x in self._inputs or self._is_among(x, self.calls)]

    @staticmethod
    def _is_among(value: Value, calls: list[Step]) -> bool:
        return isinstance(value, Ref) and any(call.name == value.name for call in calls)

    def _block(self, habits: Arguments, span: range, inner: list[tuple[range, Arguments]]) -> Block:
        calls, later = self.calls[span.start : span.stop], self.calls[span.stop :]
        inputs = (x for x in self._taken(calls) if not self._is_among(x, calls))
        outputs = (x for x in (*self._taken(later), *self._outputs) if self._is_among(x, calls))
        block = Block(habits, calls, list(dict.fromkeys(inputs)), list(dict.fromkeys(outputs)))
        at = span.start
        while inner:
            (own, its_habits), *inner = inner
            within = [each for each in inner if each[0].start < own.stop]
            if any(each.stop > own.stop for each, _ in within):
                raise Overlap
            block.items += [*self.calls[at : own.start], self._block(its_habits, own, within)]
            at, inner = own.stop, inner[len(within) :]
        block.items += self.calls[at : span.stop]
        return block

    @cached_property
    def outermost(self) -> Block:
        """A block runs from the first to the last call that it names. Outer ones come first."""
        spans = []
        for each in blocks_of(self.model):
            named = (self._places.get(ref.name) for ref in find(Ref, each["calls"]).values())
            if places := [place for place in named if place is not None]:
                habits = {name: value for name, value in each.items() if name != "calls"}
                spans.append((range(min(places), max(places) + 1), habits))
        spans.sort(key=lambda each: (each[0].start, -each[0].stop))
        kind = STYLES.get(self.model.args.get("style", ""), "functional")
        habits = self.model.args.get("habits", {}) | {"as": kind}
        block = self._block(habits, range(len(self.calls)), spans)
        block.is_outermost = True
        return block

    @property
    def has_plain_ends(self) -> bool:
        return not any(_holds_several(self.model.args[end]) for end in ("inputs", "outputs"))

    @property
    def is_a_chain(self) -> bool:
        return self.has_plain_ends and self.outermost.is_a_chain

    def is_self_contained(self, layer: str) -> bool:
        """Say whether it needs only its constructor's call, and so can be made anywhere."""
        made, steps = self.program.by_name[layer], self.program.steps
        is_taken = any(ref == Ref(layer) for step in steps for ref in step.refs)
        is_adapted = any(step.receiver == layer and step.method == "adapt" for step in steps)
        return not (made.refs or is_taken or is_adapted or self.program.models[1:])

    def makes(self, block: Block, part: Part) -> bool:
        """Say whether `block` makes the part itself. What is shared with others, it is given."""
        is_open = block.kind == "functional" or (block.is_outermost and block.kind != "model")
        if is_open or block.habits.get("made") == "outside":
            return False
        if isinstance(part, Block):
            return part.kind != "functional" and all(self.makes(part, x) for x in part.parts)
        calls = (call for call in self.calls if call.receiver == part)
        return self.is_self_contained(part) and all(call in block.items for call in calls)

    @property
    def shared(self) -> set[Part]:
        """The layers that several blocks call."""
        callers = Counter(part for block in self.outermost.descendants() for part in block.parts)
        return {part for part, count in callers.items() if count > 1}

    @property
    def shares_with_a_class(self) -> bool:
        classes = (block for block in self.outermost.descendants() if block.kind in CLASSES)
        return any(call.receiver in self.shared for block in classes for call in block.calls)


def graph_of(program: Program, model: Step) -> Graph:
    """Return that of a program as it is stored, whose inputs are `value` steps."""
    return Graph(program, model, list(find(Ref, model.args["inputs"]).values()))
