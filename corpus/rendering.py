"""The Python form of a program. Workers run these lines, and repro.py prints them.

A script makes every object, calls symbolically, sets the weights, and then runs the steps for real.
"""

import builtins
import copy
import keyword
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from kerasfuzz.corpus.api import Api, Catalog, Method, Parameter
from kerasfuzz.corpus.calls import set_up_steps
from kerasfuzz.corpus.program import MODEL, Program, Step, unused_name
from kerasfuzz.corpus.script import (
    Code,
    Named,
    Script,
    Statement,
    expression,
    literal,
    named,
    one_or_list,
    tensor_definition,
)
from kerasfuzz.corpus.values import (
    Address,
    Arguments,
    File,
    Object,
    Ref,
    Tensor,
    Value,
    find,
    map_each,
    map_tensors,
    tensors,
)

# What scripts and oracles use, and so what no tensor or step may be named.
_RESERVED = {
    *("keras", "np", "os", "sys", "jax", "tf", "torch", "tempfile", "traceback", "subprocess"),
    *(
        "layer",
        "loss",
        "metric",
        "other",
        "clone",
        "memory",
        "model",
        "model_input",
        "model_output",
        "loaded",
    ),
    *("y", "i", "w", "f", "t", "actual", "expected", "symbolic", "weights", "point", "dtype"),
    *("masked", "trained_with", "path", "folder", "gradients", "v"),
    *(
        "seen",
        "unchanged",
        "config",
        "scipy",
        "batch",
        "batches",
        "layouts",
        "session",
        "artifact",
        "logs",
        "pickle",
        "training",
    ),
    *("outputs", "held_out", "saved", "saving", "environment"),
    *("optimizer", "schedule", "initializer", "regularizer", "constraint", "callback"),
    *dir(builtins),
    *keyword.kwlist,
}

# A result with a longer name, such as max_pooling1d_out, is called h1, h2 and so on.
_MAX_RESULT_NAME = 6

_MASKED = """\
def masked(x, mask):
    dtype = keras.backend.standardize_dtype(x.dtype)
    return keras.layers.Lambda(lambda p: p[0], mask=lambda p, _: p[1], dtype=dtype)([x, mask])"""

_TRAINED_WITH = """\
def trained_with(callback, x):
    x = keras.ops.convert_to_numpy(x)
    y = np.arange(len(x)) % 2
    dense = keras.layers.Dense(2, "softmax", kernel_initializer="zeros")
    model = keras.Sequential([keras.Input(x.shape[1:]), keras.layers.Flatten(), dense])
    model.compile("sgd", "sparse_categorical_crossentropy", metrics=["accuracy"])
    options = {"batch_size": 2, "callbacks": [callback], "verbose": 0}
    model.fit(x, y, epochs=3, validation_data=(x, y), shuffle=False, **options)
    return model(x)"""

_WEIGHTS = """\
for i, w in enumerate({weights}):
    w.assign(np.sin(np.arange(np.prod(w.shape)) ** 2 + i + 1).reshape(w.shape) / 2)"""


class Writer:
    """Builds a script, which starts with a program's imports, settings and tensors.

    `program` is the given one with each tensor `Named`, and written where it is used.
    """

    def __init__(self, program: Program, catalog: Catalog) -> None:
        self.catalog = catalog
        self.statements: list[Statement] = []
        foreign = (n for n in program.names if not n.startswith("keras.") and not catalog[n].file)
        modules = sorted({name.rpartition(".")[0] for name in foreign})
        self._taken = _RESERVED | {module.partition(".")[0] for module in modules}
        for module in modules:
            self.add("setup", f"import {module}")
        for module in (x for step in program.steps if step.api for x in catalog[step.api].imports):
            self.add("setup", f"import {module}  # For the classes that it registers.")
        for setting, value in program.settings.items():
            self.add("setup", f"keras.config.set_{setting}({literal(value)})")
        if any(tensor.keras_mask for tensor in tensors(program).values()):
            self.add("setup", _MASKED)
        if any(catalog[program.api_of(step)].role == "callback" for step in program.calls):
            self.add("setup", _TRAINED_WITH)
        if find(File, program):
            self.add("setup", "import tempfile\nfolder = tempfile.mkdtemp()")
        self.program = map_tensors(program, lambda at, x: self._define(program, at, x)).inlined()
        self._variables: dict[tuple[str, str], str] = {}
        objects = [step for step in self.program.steps if step.verb == "new"]
        if len(objects) == 1 and (kind := self.api(objects[0]).kind) != "object":
            self._variables["", objects[0].name] = self.api(objects[0]).role or kind
        if models := [step.name for step in self.program.steps if step.verb == "model"]:
            self._variables["", models[0]] = "model"
        self._object_role = ""

    def fresh(self, wanted: str) -> str:
        self._taken.add(name := unused_name(wanted, self._taken))
        return name

    def _define(self, program: Program, address: Address, tensor: Tensor) -> Named:
        step = program.steps[int(address[0])]
        keys = (step.name, *address[2:]) if step.verb == "value" else address[1:]
        stem = re.sub(r"\W", "_", "_".join(map(str, keys)), flags=re.ASCII)
        name = self.fresh(stem.replace("keras_mask", "mask"))
        defined = "" if tensor.dtype in ("string", "float64") else name
        self.statements.append(Statement("setup", tensor_definition(tensor, name), defined))
        return named(tensor, name)

    def copy(self) -> "Writer":
        """Return one that goes on by itself."""
        other = copy.copy(self)
        other.statements, other._taken = list(self.statements), set(self._taken)
        other._variables = dict(self._variables)
        return other

    def over(self, program: Program | None = None, role: str = "") -> "Writer":
        """Go on with this script for a variant of `program`. A `role` has its own objects."""
        other = copy.copy(self)
        other.program, other._object_role = program or self.program, role or self._object_role
        return other

    def api(self, step: Step) -> Api:
        api = self.catalog[self.program.api_of(step)]
        return self.catalog[MODEL] if step.receiver and api.kind == "model" else api

    def variable(self, name: str, role: str = "") -> str:
        """Return the variable of a step. A result has one for each `role`, such as "symbolic"."""
        step = self.program.by_name[name]
        objects = sum(each.verb == "new" for each in self.program.steps)
        if step.verb == "new" and self._object_role and objects == 1:
            return self._object_role
        prefix = self._object_role if step.verb == "new" else role
        if (prefix, name) not in self._variables:
            calls = [call.name for call in self.program.calls]
            is_unwieldy = name in calls and (len(name) > _MAX_RESULT_NAME or name in _RESERVED)
            short = f"h{calls.index(name) + 1}" if is_unwieldy else name
            self._variables[prefix, name] = self.fresh(f"{prefix}_{short}" if prefix else short)
        return self._variables[prefix, name]

    @property
    def subject(self) -> str:
        """The variable of the object that is called first."""
        return self.variable(self.program.calls[0].receiver)

    def add(self, stage: str, code: str) -> None:
        self.statements.append(Statement(stage, code))

    @contextmanager
    def as_stage(self, stage: str) -> Iterator[None]:
        """File the statements that are written inside the block under `stage`."""
        start = len(self.statements)
        yield
        self.statements[start:] = [Statement(stage, each.code) for each in self.statements[start:]]

    def script(self, *returns: str, traceable: bool = True) -> Script:
        """A method may keep state outside a layer's variables, which no trace survives."""
        methods = {step.method for step in self.program.steps} - {"", "quantize", "build"}
        called = map(self.api, self.program.calls)
        has_a_model = any(api.is_model or api.role == "callback" for api in called)
        return Script(tuple(self.statements), returns, traceable and not (methods or has_a_model))

    def with_code(self, args: Arguments, role: str) -> Arguments:
        def code(_: Address, ref: Ref) -> Code:
            source, keys = self.program.by_name[ref.name], [f"[{literal(k)}]" for k in ref.path]
            if keys and source.api and self.api(source).kind != "function":
                keys[0] = f".{ref.path[0]}"
            return Code(self.variable(ref.name, role) + "".join(keys))

        return map_each(Ref, args, code)

    def invocation(self, step: Step, role: str = "") -> str:
        """Return the expression for one step."""
        args = self.with_code(step.args, role)
        if step.verb == "value":
            return expression(args["value"])
        api = self.api(step)
        if step.verb == "new" and api.file:
            return f"keras.saving.load_model({literal(api.file)}, compile=False)"
        if step.verb == "new":
            return expression(Object(api.name, args))
        callee = self.variable(step.receiver) if step.receiver else api.name
        if api.kind == "optimizer" and not step.method:
            return f"{callee}.apply({expression(args['grads'])}, {self.updated(step)})"
        if api.role == "callback":
            return f"trained_with({callee}, {expression(args['x'])})"
        if not step.method:
            return f"{callee}({arguments(args, api.call, role == 'symbolic')})"
        method = api.methods[step.method]
        written = arguments(args | method.fixed | args, method.parameters)
        return f"{callee}.{step.method}({written}){method.result or ''}"

    def updated(self, step: Step) -> str:
        """Return the script's list of the variables that the optimizer of `step` was built for."""
        key = ("variables of " + self._object_role, step.receiver)
        if key not in self._variables:
            self._variables[key] = self.fresh(f"{self._object_role}_variables".lstrip("_"))
        return self._variables[key]

    def _set_up(self) -> list[tuple[Step, Method]]:
        return [
            (step, self.api(made).methods[step.method])
            for made in self.program.steps
            if made.verb == "new"
            for step in set_up_steps(self.program, made.name, self.api(made))
        ]

    def set_up(self, stage: str) -> None:
        for step, method in self._set_up():
            if method.stage == stage and self.api(step).kind == "optimizer":
                # On torch, a variable would share the memory of its first value.
                values, variables = expression(step.args["variables"]), self.updated(step)
                self.add(
                    stage, f"{variables} = [keras.Variable(keras.ops.copy(v)) for v in {values}]"
                )
                self.add(stage, f"{self.variable(step.receiver)}.build({variables})")
            elif method.stage == stage:
                self.add(stage, self.invocation(step))

    def construct(self, is_set_up: bool = True) -> None:
        for step in self.program.steps:
            if step.verb == "new":
                self.statements += self.statements_of(step, f"{self.variable(step.name)} = ")
        if is_set_up:
            self.set_up("init")

    @property
    def trainable_weights(self) -> str:
        """The expression for them, layer by layer in the order of their first calls."""
        layers = (step.receiver for step in self.program.calls if self.api(step).kind == "layer")
        return " + ".join(f"{self.variable(n)}.trainable_weights" for n in dict.fromkeys(layers))

    def set_weights(self) -> None:
        are_saved = any(self.api(step).file for step in self.program.calls)
        if (weights := self.trainable_weights) and not are_saved:
            self.add("weights", _WEIGHTS.format(weights=weights))
        self.set_up("prepare")

    @property
    def symbolic_steps(self) -> list[Step]:
        """Keras promises a symbolic call for layers, ops and activations, given a tensor."""
        found: dict[str, Step] = {}
        for step in self.program.calls:
            api, taken = self.api(step), {ref.name for ref in step.refs}
            is_promised = api.kind == "layer" or api.family in ("ops", "activations")
            has_a_use = taken or tensors(step) or self.program.has_data_flow
            if is_promised and has_a_use and taken <= found.keys():
                found[step.name] = step
        return list(found.values())

    @property
    def running_steps(self) -> list[Step]:
        """Those that are left once the objects are made and set up."""
        done = {step.name for step, _ in self._set_up()}
        return [s for s in self.program.steps if s.verb in ("call", "value") and s.name not in done]

    def outputs(self, steps: list[Step]) -> list[Step]:
        """Return the steps whose results no other takes. A metric or an optimizer has its last."""
        used = {name for step in steps for name in step.uses}
        last = {step.receiver: step for step in steps}

        def is_output(step: Step) -> bool:
            if step.verb == "value" or not step.receiver:
                return step.verb == "value" or self.api(step).kind != "model"
            if step.method:
                return self.api(step).methods[step.method].result is not None
            return self.api(step).kind not in ("metric", "optimizer") or last[step.receiver] is step

        return [step for step in steps if step.name not in used and is_output(step)]

    def statements_of(self, step: Step, assignment: str, role: str = "") -> list[Statement]:
        stage = "call" if step.verb != "new" else "load" if self.api(step).file else "init"
        code = self.invocation(step, role)
        if assignment and step in self.program.calls and self.api(step).kind == "optimizer":
            updated = f"[keras.ops.copy(v.value) for v in {self.updated(step)}]"
            return [Statement(stage, code), Statement(stage, assignment + updated)]
        return [Statement(stage, assignment + code)]

    def lines(
        self, result: str, steps: list[Step] | None = None, role: str = ""
    ) -> list[Statement]:
        """Return the statements that run `steps` and leave their outputs in `result`."""
        steps = self.running_steps if steps is None else steps
        outputs, used = self.outputs(steps), {name for step in steps for name in step.uses}
        lines = []
        for step in steps:
            if [step] == outputs:
                assignment = f"{result} = "
            elif step in outputs or step.name in used:
                assignment = f"{self.variable(step.name, role)} = "
            else:
                assignment = ""
                if step.receiver and self.api(step).kind == "metric":
                    step = replace(step, method=step.method or "update_state")
            lines += self.statements_of(step, assignment, role)
        if len(outputs) != 1:
            variables = [self.variable(step.name, role) for step in outputs]
            lines.append(Statement("call", f"{result} = {one_or_list(variables)}"))
        return lines

    def body(self, result: str, role: str = "") -> str:
        return "\n".join(line.code for line in self.lines(result, role=role))

    def run(self, result: str, stage: str = "call") -> None:
        self.add(stage, self.body(result))

    def call_symbolically(self) -> None:
        """The variable `symbolic` stands for the whole result, if every step has such a call."""
        if steps := self.symbolic_steps:
            result = "symbolic" if steps == self.running_steps else "_"
            self.add("symbolic", "\n".join(x.code for x in self.lines(result, steps, "symbolic")))

    def build(self) -> None:
        """Make the layers' weights by a symbolic call, then give them the format's values."""
        if self.trainable_weights and self.symbolic_steps:
            self.call_symbolically()
            self.set_weights()

    def placeholders(self, inputs: Sequence[Tensor]) -> Program:
        """Write a `keras.Input` for each of `inputs`, and return the program that takes those."""
        made = [
            f"keras.Input(batch_shape={x.symbolic_shape}"
            + (")" if x.dtype == "float32" else f', dtype="{x.dtype}")')
            for x in inputs
        ]
        self.add("model", f"model_input = {one_or_list(made)}")
        return self.taking(inputs, "model_input")

    def taking(self, inputs: Sequence[Tensor], variable: str) -> Program:
        """Return the program that takes `variable`, or its items, in the place of `inputs`."""
        codes = {
            x.code: variable if len(inputs) == 1 else f"{variable}[{index}]"
            for index, x in enumerate(inputs)
            if isinstance(x, Named)
        }
        return map_each(Named, self.program, lambda _, x: named(x, codes.get(x.code, x.code)))


def arguments(args: Arguments, parameters: tuple[Parameter, ...], symbolic: bool = False) -> str:
    """Write leading required arguments by position, as people do, and the rest by name."""
    words, left = [], dict(args)
    has_variadic = any(p.variadic and p.name in args for p in parameters)
    for parameter in parameters:
        positional = parameter.required or has_variadic
        if parameter.name not in left or parameter.keyword_only or not positional:
            break
        value: Value = left.pop(parameter.name)
        words += [expression(x, symbolic) for x in (value if parameter.variadic else [value])]
    words += [f"{name}={expression(value, symbolic)}" for name, value in left.items()]
    return ", ".join(words)


def forward_writer(program: Program, catalog: Catalog) -> Writer:
    """Return a writer for the steps that need no model."""
    return Writer(program.without(step.name for step in program.model_steps).pruned(), catalog)


def render_forward(program: Program, catalog: Catalog) -> Writer:
    return write_forward(forward_writer(program, catalog))


def write_forward(writer: Writer) -> Writer:
    """Write the steps that need no model, with their outputs in `symbolic` and `y`."""
    writer.construct()
    writer.call_symbolically()
    writer.set_weights()
    writer.run("y")
    return writer
