"""The habits with which a block may be written, and what each of them needs.

None changes what the model computes, but for the penalty that `penalty` adds to its loss.
"""

import keyword
from collections.abc import Callable, Collection
from dataclasses import dataclass

from kerasfuzz.corpus.api import Catalog
from kerasfuzz.corpus.blocks import (
    CLASSES,
    KINDS,
    Block,
    Graph,
    Overlap,
    is_rebuilt,
    takes_one_tensor,
)
from kerasfuzz.corpus.errors import did_you_mean
from kerasfuzz.corpus.program import Step
from kerasfuzz.corpus.traits import makes_a_mask
from kerasfuzz.corpus.values import Ref, Value

DENSE = "keras.layers.Dense"
_NAMES = ("parts", "blocks", "layers", "stack", "modules", "model", "body")
# What a model that has never been called can be asked to do.
_BUILDING = ("compile", "fit", "evaluate", "predict")


@dataclass(frozen=True)
class Setting:
    """A block in its place."""

    block: Block
    graph: Graph
    catalog: Catalog

    def api_of(self, call: Step) -> str:
        return self.graph.program.api_of(call)

    def init_of(self, layer: str) -> Collection[str]:
        return self.graph.program.by_name[layer].args.keys()

    @property
    def makes_all(self) -> bool:
        return all(self.graph.makes(self.block, part) for part in self.block.parts)

    @property
    def is_one_layer(self) -> bool:
        return self.block.items == self.block.calls[:1] and takes_one_tensor(self.block.calls[0])

    @property
    def has_modes(self) -> bool:
        """A Dense layer takes `training`, and reads it only once it is quantized."""
        names, steps = set(map(self.api_of, self.block.calls)), self.graph.program.steps
        names -= set() if any(step.method == "quantize" for step in steps) else {DENSE}
        modes = (self.catalog[name].parameters.get("training") for name in names)
        has_its_own = any("counter" in each.habits for each in self.block.descendants())
        return has_its_own or any(mode and not mode.inherited for mode in modes)

    @property
    def has_masks(self) -> bool:
        return makes_a_mask(self.graph.program)

    @property
    def ends_in_dense(self) -> bool:
        last = self.graph.program.by_name[self.block.outputs[0].name]
        return last in self.block.items and self.api_of(last) == DENSE

    @property
    def is_a_plain_dense(self) -> bool:
        layer, steps = self.block.calls[0].receiver, self.graph.program.steps
        is_plain = self.is_one_layer and self.makes_all and set(self.init_of(layer)) == {"units"}
        is_only_called = not any(step.receiver == layer and step.method for step in steps)
        return is_plain and is_only_called and self.ends_in_dense and not self.has_masks

    @property
    def has_units(self) -> bool:
        first = next(iter(self.block.parts), None)
        return isinstance(first, str) and self.makes_all and "units" in self.init_of(first)

    @property
    def is_first_used_on_data(self) -> bool:
        program = self.graph.program
        uses = [step for step in program.model_steps if step is not self.graph.model]
        has_only_calls = all(step.receiver == self.graph.model.name for step in uses)
        has_no_set_up = not any(step.method for step in program.steps if step not in uses)
        methods = [step.method for step in uses if step.method != "compile"]
        return has_only_calls and has_no_set_up and bool(methods) and methods[0] in _BUILDING


@dataclass(frozen=True)
class Habit:
    choices: tuple[Value, ...] = (True,)
    kinds: tuple[str, ...] = CLASSES
    # It completes "it needs ...".
    needs: str = ""
    fits: Callable[[Setting, Value], object] = lambda setting, value: True


def _of_the_outermost(needs: str = "", fits: Callable[[Setting], object] = bool) -> Habit:
    return Habit(
        needs=f"the subclassed model itself{needs}",
        fits=lambda s, _: s.block.is_outermost and fits(s),
    )


HABITS = {
    "made": Habit(
        ("build", "outside"),
        needs="for `build`, a chain of layers that are its own",
        fits=lambda s, x: x != "build" or (s.makes_all and s.block.is_a_chain and _takes_one(s)),
    ),
    "kept": Habit(("list", "tuple", "dict", "nested")),
    "name": Habit(
        (*_NAMES, *(f"_{name}" for name in _NAMES)),
        needs="another name than `layers` in a model, since Keras reserves that",
        fits=lambda s, x: (x, s.block.kind) != ("layers", "model"),
    ),
    "shapes": Habit(
        needs="a block of several inputs that makes its layers, and has no `training`",
        fits=lambda s, _: _takes_several(s) and s.makes_all and "training" not in s.block.habits,
    ),
    "output_shape": Habit(
        needs="one Dense layer, and no `add_weight`",
        fits=lambda s, _: (
            s.is_one_layer and s.ends_in_dense and _takes_one(s) and "weights" not in s.block.habits
        ),
    ),
    "training": Habit(
        ("passed", "off", "on"),
        needs="for `on`, layers that have no mode",
        fits=lambda s, x: x != "on" or not s.has_modes,
    ),
    "mask": Habit(
        ("passed", "named", "unused", "computed", "given"),
        needs="for `computed`, one layer of one input, and for `given`, a block of several inputs",
        fits=lambda s, x: {"computed": _is_plain, "given": _takes_several}.get(x, bool)(s),
    ),
    "kwargs": Habit(),
    "gives": Habit(("dict", "tuple"), needs="a block", fits=lambda s, _: not s.block.is_outermost),
    "config": Habit(
        ("automatic", "own"),
        needs="layers of its own, the first with `units`",
        fits=lambda s, _: s.has_units,
    ),
    "weights": Habit(
        needs="one Dense layer with only `units`, and no mask",
        fits=lambda s, _: s.is_a_plain_dense and _takes_one(s),
    ),
    "penalty": Habit(),
    "counter": Habit(),
    "metric": Habit(),
    "gradient": Habit(
        needs="a Dense layer's result, and no mask",
        fits=lambda s, _: s.ends_in_dense and not s.has_masks,
    ),
    "cut": Habit(kinds=("functional",), needs="no mask", fits=lambda s, _: not s.has_masks),
    "bare": Habit(
        kinds=("functional",),
        needs="a block of ops, in a model that is not saved or copied",
        fits=lambda s, _: (
            not (s.block.parts or s.block.is_outermost or is_rebuilt(s.graph.program))
        ),
    ),
    "compute_loss": _of_the_outermost(),
    "train_step": _of_the_outermost(
        ", with Dense layers that all train",
        lambda s: s.ends_in_dense and not any("trainable" in x.args for x in s.graph.program.steps),
    ),
    "late": _of_the_outermost(
        ", whose first use is `fit`, `evaluate` or `predict`", lambda s: s.is_first_used_on_data
    ),
}


def _takes_one(setting: Setting) -> bool:
    return not setting.block.is_outermost or setting.graph.has_plain_ends


def _takes_several(setting: Setting) -> bool:
    return bool(setting.block.inputs[1:]) and not setting.block.is_outermost


def _is_plain(setting: Setting) -> bool:
    block = setting.block
    is_whole = setting.is_one_layer and block.outputs == [Ref(block.calls[0].name)]
    return is_whole and _takes_one(setting) and not block.habits.keys() & {"gives", "weights"}


def _is_a_choice(name: str, value: Value) -> bool:
    if name == "name":
        is_text = isinstance(value, str) and value.isascii()
        return is_text and value.isidentifier() and not keyword.iskeyword(value)
    return repr(value) in map(repr, HABITS[name].choices)


def _objection_to_the_kind(block: Block, graph: Graph) -> str | None:
    if not isinstance(block.habits.get("as", ""), str) or block.kind not in KINDS:
        return f"as: expected one of {', '.join(KINDS)}"
    if not (block.outputs and (block.inputs or block.is_outermost)):
        return "a block takes at least one tensor, and gives one"
    if block.kind == "sequential" and not (graph if block.is_outermost else block).is_a_chain:
        return "a Sequential model is a chain of layers of one input each"
    if block.kind in ("lambda", "function") and (block.parts or block.outputs[1:]):
        return "a Lambda holds only ops, and gives one result"
    if block.kind == "lambda" and block.calls[1:]:
        return "a lambda holds one call"
    inner = (part.kind for part in block.parts if isinstance(part, Block))
    if block.kind != "functional" and "functional" in inner:
        return "only a Functional model can nest a Functional one"
    return None


def _objection_to(name: str, value: Value, setting: Setting) -> str | None:
    if not (habit := HABITS.get(name)):
        return f"{name!r:.40} is no habit{did_you_mean(name, HABITS)}"
    if not _is_a_choice(name, value):
        choices = ", ".join(str(each).lower() for each in habit.choices)
        return f"{name}: expected {'a name' if name == 'name' else f'one of {choices}'}"
    if setting.block.kind not in habit.kinds:
        return f"{name}: it is for a block that is {' or '.join(habit.kinds)}"
    return None if habit.fits(setting, value) else f"{name}: it needs {habit.needs}"


def objection(graph: Graph, catalog: Catalog) -> str | None:
    """Say why the model cannot be written as its step says, if it cannot."""
    try:
        blocks = list(graph.outermost.descendants())
    except Overlap:
        return "two blocks share a call, and neither holds the other"
    found = [_objection_to_the_kind(block, graph) for block in blocks]
    for block in blocks if not any(found) else ():
        habits = ((name, x) for name, x in block.habits.items() if name != "as")
        found += [_objection_to(name, x, Setting(block, graph, catalog)) for name, x in habits]
    return next(filter(None, found), None)
