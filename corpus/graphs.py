"""The Python form of a `model` step, in each of the ways that Keras has to write a model."""

from dataclasses import replace
from typing import TypeAlias

from kerasfuzz.corpus.blocks import CLASSES, Block, Graph, Part, is_rebuilt
from kerasfuzz.corpus.callables import Callables
from kerasfuzz.corpus.classes import REGISTERED, Class, function, places
from kerasfuzz.corpus.program import Program, Step
from kerasfuzz.corpus.rendering import Writer, arguments
from kerasfuzz.corpus.script import Code, Named, expression, literal, named, one_or_list
from kerasfuzz.corpus.values import (
    Address,
    Arguments,
    Object,
    Ref,
    Tensor,
    Value,
    find,
    map_each,
    map_tensors,
    tensors,
)

# No model at all, but a function that runs the steps. Only oracles write this style.
EAGER = "eager"
_INPUT = "model_input"

# The expression for each input and result, where that is not its own variable.
_Scope: TypeAlias = dict[Value, str]


def _placeholders(step: Step) -> str:
    """Return the expression for the model's inputs. Keras matches a dict's keys with names."""

    def placeholder(at: Address, x: Tensor) -> Code:
        words = [f"batch_shape={x.symbolic_shape}"]
        if x.dtype != "float32":
            words.append(f'dtype="{x.dtype}"')
        words += [f"name={literal(key)}" for key in at[-1:] if isinstance(key, str)]
        if getattr(step.args.get("optional"), "code", "") == getattr(x, "code", None):
            words.append("optional=True")
        return Code(f"keras.Input({', '.join(words)})")

    bare = map_tensors(step.args["inputs"], lambda _, x: replace(x, keras_mask=None))
    return expression(map_tensors(bare, placeholder))


def _graph(program: Program, step: Step) -> Graph:
    """Its calls take `model_input`."""
    codes = {
        x.code: _INPUT + "".join(f"[{literal(key)}]" for key in at)
        for at, x in tensors(step.args["inputs"]).items()
        if isinstance(x, Named) and "keras_mask" not in at
    }
    taking = map_each(Named, program, lambda _, x: named(x, codes.get(x.code, x.code)))
    inputs = [x for x in find(Named, taking.calls).values() if x.code in codes.values()]
    return Graph(taking, step, inputs)


class _Model:
    def __init__(self, writer: Writer, step: Step) -> None:
        self.writer, self.step, self.graph = writer, step, _graph(writer.program, step)
        self.is_rebuilt = is_rebuilt(writer.program)
        self._names: dict[Block, str] = {}
        # By step: where a layer is found that a block has made.
        self._paths: dict[str, str] = {}

    def _add(self, *lines: str) -> None:
        for line in lines:
            self.writer.add("model", line)

    def _name(self, part: Part) -> str:
        if isinstance(part, str):
            return self.writer.variable(part)
        if part not in self._names:
            self._names[part] = self.writer.fresh("subclassed" if part.is_outermost else "block")
        return self._names[part]

    # What a block computes

    def _coded(self, value: Value, scope: _Scope) -> Value:
        def code(_: Address, x: Value) -> Value:
            return Code(scope[x]) if x in scope else x

        scoped = map_each(Ref, map_each(Named, value, code), code)
        return self.writer.with_code({"": scoped}, "traced")[""]

    def _invocation(self, call: Step, callee: str, scope: _Scope, handed_on: Arguments) -> str:
        api = self.writer.api(call)
        own = {n: x for n, x in handed_on.items() if n in api.parameters and api.kind == "layer"}
        return f"{callee or api.name}({arguments(self._coded(call.args | own, scope), api.call)})"

    def _handed_on(self, block: Block, call: Step) -> Arguments:
        found = {"training": Code("training")} if "training" in block.habits else {}
        is_direct = list(call.args.values()) == block.inputs and not block.is_outermost
        if is_direct and block.habits.get("mask") == "passed" and not block.inputs[1:]:
            found["mask"] = Code("mask")
        return {name: value for name, value in found.items() if name not in call.args}

    def _body(self, block: Block, callees: dict[Part, str], scope: _Scope) -> list[str]:
        """Return the lines, and add to `scope` where they leave the results of inner blocks."""
        lines = []
        for item in block.items:
            if isinstance(item, Step):
                callee, handed_on = callees.get(item.receiver, ""), self._handed_on(block, item)
                code = self._invocation(item, callee, scope, handed_on)
                lines.append(f"{self.writer.variable(item.name, 'traced')} = {code}")
                continue
            given = [expression(self._coded(x, scope)) for x in item.inputs]
            lines += self._nested_functional(item, given) if item.kind == "functional" else []
            taken = ", ".join(given) if item.kind in CLASSES else one_or_list(given)
            lines.append(f"{self._name(item)}_output = {callees[item]}({taken})")
            for index, ref in enumerate(item.outputs):
                key = f'"out_{index}"' if item.habits.get("gives") == "dict" else index
                is_bare = not (item.outputs[1:] or "gives" in item.habits)
                scope[ref] = f"{self._name(item)}_output" + ("" if is_bare else f"[{key}]")
        return lines

    def _result(self, block: Block, scope: _Scope) -> str:
        if block.is_outermost:
            return expression(self._coded(self.step.args["outputs"], scope))
        results = self._coded(block.outputs, scope)
        forms = {"dict": {f"out_{i}": x for i, x in enumerate(results)}, "tuple": tuple(results)}
        plain = results if results[1:] else results[0]
        return expression(forms.get(block.habits.get("gives", ""), plain))

    def _parameters(self, block: Block) -> _Scope:
        name = f"{self._name(block)}_input"
        if block.kind not in CLASSES and block.inputs[1:]:
            return {x: f"{name}[{index}]" for index, x in enumerate(block.inputs)}
        names = {x: f"{name}_{i + 1}" if i else name for i, x in enumerate(block.inputs)}
        is_a_mask = block.habits.get("mask") == "given"
        return names | ({block.inputs[-1]: "attention_mask"} if is_a_mask else {})

    # How a block is made

    def _outside(self, part: Part) -> str:
        """Make it at the top of the script, and return its variable."""
        if isinstance(part, Block) and part.kind != "functional":
            self._add(f"{self._name(part)} = {self._making(part, self._name(part))}")
        return self._name(part)

    def _member(self, block: Block, part: Part, path: str) -> str:
        return self._making(part, path) if self.graph.makes(block, part) else self._outside(part)

    def _layer(self, name: str, **changes: Value) -> str:
        made = self.graph.program.by_name[name]
        callables, init = Callables(self.writer.fresh), made.args | changes
        init = callables.of_a_layer(init) if "written" in self.step.args else init
        self._add(*callables.sources)
        return expression(Object(made.api, init))

    def _making(self, part: Part, path: str) -> str:
        """Return the expression that makes it. `path` is where the script will then find it."""
        if isinstance(part, str):
            self._paths[part] = path
            return self._layer(part)
        if part.kind == "sequential":
            parts = enumerate(part.parts)
            layers = [self._member(part, x, f"{path}.layers[{i}]") for i, x in parts]
            return f"keras.Sequential([{', '.join([_INPUT] * part.is_outermost + layers)}])"
        return self._instance(part, path) if part.kind in CLASSES else self._lambda(part)

    def _lambda(self, block: Block) -> str:
        scope, name = self._parameters(block), self._name(block)
        if block.kind == "lambda":
            if self.is_rebuilt:
                self._add("keras.config.enable_unsafe_deserialization()")
            code = self._invocation(block.calls[0], "", scope, {})
            code += "".join(f"[{literal(key)}]" for key in block.outputs[0].path)
            return f"keras.layers.Lambda(lambda {name}_input: {code})"
        lines = [*self._body(block, {}, scope), f"return {self._result(block, scope)}"]
        source = function(f"{name}_function", [f"{name}_input"], lines)
        self._add("\n".join([*[REGISTERED] * self.is_rebuilt, source, ""]))
        return f"keras.layers.Lambda({name}_function)"

    def _nested_functional(self, block: Block, given: list[str]) -> list[str]:
        """One that is `cut` starts at the very tensors of the model around it."""
        name, scope = self._name(block), self._parameters(block)
        anew = [f"keras.Input(batch_shape={x}.shape, dtype={x}.dtype)" for x in given]
        lines = [f"{name}_input = {one_or_list(given if 'cut' in block.habits else anew)}"]
        lines += self._body(block, {part: self._outside(part) for part in block.parts}, scope)
        maker = "keras.Function" if "bare" in block.habits else "keras.Model"
        return [*lines, f"{name} = {maker}({name}_input, {self._result(block, scope)})"]

    def _instance(self, block: Block, path: str) -> str:
        habits, parts = block.habits, block.parts
        scope = {} if block.is_outermost else self._parameters(block)
        inputs = list(scope.values()) or [_INPUT]
        names = list(map(self._name, parts))
        at = dict(zip(parts, places(names, habits), strict=True))
        members = {self._name(x): self._member(block, x, f"{path}.{at[x]}") for x in parts}
        given = [name for name, made in members.items() if made == name]
        body = self._body(block, {part: f"self.{place}" for part, place in at.items()}, scope)
        first = expression(self._coded(block.outputs[0], scope))
        if habits.keys() & {"config", "weights"}:
            layer = str(parts[0])
            given.append(f"units={expression(self.graph.program.by_name[layer].args['units'])}")
            members[names[0]] = self._layer(layer, units=Code("self.units"))
        if "weights" in habits:
            members, self._paths[str(parts[0])] = {}, path
            kernel = "unchanged(self.kernel)" if "gradient" in habits else "self.kernel"
            body = [f"{first} = keras.ops.matmul({inputs[0]}, {kernel}) + self.bias"]
        name, result = self._name(block).title().replace("_", ""), self._result(block, scope)
        dtypes = [getattr(x, "dtype", "float32") for x in block.inputs or [None]]
        written = Class(name, habits, members, inputs, body, first, result, dtypes)
        self._add(written.source(self.is_rebuilt))
        return f"{name}({', '.join(given)})"

    # The whole

    def _functional(self, block: Block, model: str) -> None:
        scope: _Scope = {}
        self._add(*self._body(block, {part: self._outside(part) for part in block.parts}, scope))
        self._add(f"{model} = keras.Model({_INPUT}, {self._result(block, scope)})")
        if "cut" in block.habits and block.items:
            last, output = block.items[-1], f"{model}.output"
            layer = last.receiver if isinstance(last, Step) else ""
            is_once = sum(call.receiver == layer for call in block.calls) == 1
            if layer and is_once and self.step.args["outputs"] == Ref(block.calls[-1].name):
                output = f"{model}.get_layer({self._name(layer)}.name).output"
            self._add(f"{model} = keras.Model({model}.input, {output})")

    def write(self) -> None:
        block, model = self.graph.outermost, self.writer.variable(self.step.name)
        for layer in self._with_callables(block):
            self._add(f"{self._name(layer)} = {self._layer(layer)}")
        self._add(f"{_INPUT} = {_placeholders(self.step)}")
        if block.kind == "functional":
            self._functional(block, model)
        else:
            self._add(f"{model} = {self._making(block, model)}")
        if "late" not in block.habits:
            self._add(*[f"{model}({_INPUT})"] * (block.kind == "model"))
            self._add(*(f"{self._name(layer)} = {path}" for layer, path in self._paths.items()))

    def _with_callables(self, outermost: Block) -> list[str]:
        """Return the layers that are `written` otherwise, and that no block makes anew."""
        blocks = outermost.descendants() if "written" in self.step.args else ()
        given = (x for block in blocks for x in block.parts if not self.graph.makes(block, x))
        layers = dict.fromkeys(x for x in given if isinstance(x, str))
        return list(filter(self.graph.is_self_contained, layers))

    def write_eager(self) -> None:
        """If the step has a mode, every layer gets it."""
        mode = {name: x for name, x in self.step.args.items() if name == "training"}
        lines = []
        for call in self.graph.calls:
            code = self._invocation(call, call.receiver and self._name(call.receiver), {}, mode)
            lines.append(f"{self.writer.variable(call.name, 'traced')} = {code}")
        lines.append(f"return {expression(self._coded(self.step.args['outputs'], {}))}")
        self._add(function(self.writer.variable(self.step.name), [_INPUT], lines))


def write_model(writer: Writer, step: Step) -> None:
    if step.args.get("style") == EAGER:
        writer.call_symbolically()
        _Model(writer, step).write_eager()
    else:
        _Model(writer, step).write()
