"""The Python form of a `model` step, in each of the ways that Keras has to write a model."""

from dataclasses import replace
from textwrap import indent

from kerasfuzz.corpus.program import Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Code, Named, expression, literal, named
from kerasfuzz.corpus.values import (
    Address,
    Arguments,
    Ref,
    Tensor,
    find,
    map_each,
    map_tensors,
    put,
    tensors,
)

STYLES = ("functional", "sequential", "subclassed")
WRAPPERS = ("sequential", "functional", "layer")
# No model at all, but a function that runs the steps. Only oracles write this style.
EAGER = "eager"

_SUBCLASSED = """\
class Subclassed(keras.Model):
    def __init__(self):
        super().__init__()
        self.parts = [{layers}]

    def call(self, model_input):
{body}"""
_WRAPPING_LAYER = """\
class Wrapper(keras.layers.Layer):
    def __init__(self, layer):
        super().__init__()
        self.layer, self.supports_masking = layer, True

    def call(self, x):
        return self.layer(x)

    def compute_mask(self, x, mask):
        return self.layer.compute_mask(x, mask)"""


def takes_one_tensor(call: Step) -> bool:
    return bool(call.receiver) and [type(value) for value in call.args.values()] == [Ref]


def is_a_chain(calls: list[Step], ends: Arguments) -> bool:
    """Say whether these calls, between a model's `inputs` and `outputs`, could be a Sequential."""
    links = [ends["inputs"], *(Ref(call.name) for call in calls)]
    taken = [*(call.refs[0] for call in calls if takes_one_tensor(call)), ends["outputs"]]
    return links == taken and len({call.receiver for call in calls}) == len(calls)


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


def _graph(writer: Writer, step: Step) -> Writer:
    """Return a writer of the calls inside the model, which take `model_input`."""
    codes = {
        x.code: "model_input" + "".join(f"[{literal(key)}]" for key in at)
        for at, x in tensors(step.args["inputs"]).items()
        if isinstance(x, Named) and "keras_mask" not in at
    }
    inside = writer.program.needed_for(ref.name for ref in find(Ref, step.args["outputs"]).values())
    return writer.over(map_each(Named, inside, lambda _, x: named(x, codes.get(x.code, x.code))))


def _wrap(graph: Writer, step: Step) -> dict[str, str]:
    """Write what the call `nested` goes through, and return the callee of each call of a layer."""
    callees = {s.name: graph.variable(s.receiver) for s in graph.program.calls if s.receiver}
    nested = step.args.get("nested")
    if not nested or nested.name not in callees or step.args.get("style") == EAGER:
        return callees
    layer, wrapper = callees[nested.name], step.args.get("wrapper", "sequential")
    if wrapper == "layer":
        graph.add("model", f"{_WRAPPING_LAYER}\n\ninner = Wrapper({layer})")
    elif wrapper == "sequential":
        graph.add("model", f"inner = keras.Sequential([{layer}])")
    else:
        given = graph.with_code(graph.program.by_name[nested.name].args, "traced")
        x = expression(next(iter(given.values())))
        placeholder = f"inner_input = keras.Input(batch_shape={x}.shape, dtype={x}.dtype)"
        callees[""] = f"{placeholder}\ninner = keras.Model(inner_input, {layer}(inner_input))"
    return callees | {nested.name: "inner"}


def _body(graph: Writer, callees: dict[str, str]) -> list[str]:
    lines = []
    for call in graph.program.calls:
        code, callee = graph.invocation(call, "traced"), callees.get(call.name)
        if callee == "inner":
            first = next(iter(graph.with_code(call.args, "traced").values()))
            lines += [callees[""]] if "" in callees else []
            code = f"inner({expression(first)})"
        lines.append(f"{graph.variable(call.name, 'traced')} = {code}")
    return lines


def _write_eager(writer: Writer, graph: Writer, step: Step, outputs: str) -> None:
    """If the step has a mode, every layer gets it."""
    program = graph.program
    for call in program.calls if "training" in step.args else ():
        if graph.api(call).kind == "layer":
            program = put(program, (program.index(call), "training"), step.args["training"])
    body = indent("\n".join([*_body(graph.over(program), {}), f"return {outputs}"]), "    ")
    graph.add("model", f"def {writer.variable(step.name)}(model_input):\n{body}")


def write_model(writer: Writer, step: Step) -> None:
    graph, model, style = _graph(writer, step), writer.variable(step.name), step.args.get("style")
    outputs = expression(graph.with_code({"": step.args["outputs"]}, "traced")[""])
    if style == EAGER:
        writer.call_symbolically()
        _write_eager(writer, graph, step, outputs)
        return
    callees = _wrap(graph, step)
    layers = [callee for call, callee in callees.items() if call]
    if style == "sequential":
        listed = ", ".join([_placeholders(step), *layers])
        writer.add("model", f"{model} = keras.Sequential([{listed}])")
    elif style == "subclassed":
        body = indent("\n".join([*_body(graph, callees), f"return {outputs}"]), " " * 8)
        source = _SUBCLASSED.format(layers=", ".join(dict.fromkeys(layers)), body=body)
        writer.add("model", f"{source}\n\n{model} = Subclassed()\n{model}({_placeholders(step)})")
    else:
        for line in (f"model_input = {_placeholders(step)}", *_body(graph, callees)):
            writer.add("model", line)
        writer.add("model", f"{model} = keras.Model(model_input, {outputs})")
