"""The Python form of a program's models, and of what it does with them."""

from collections.abc import Callable, Collection
from dataclasses import replace

from kerasfuzz.corpus import sources
from kerasfuzz.corpus.api import Catalog, Spelling
from kerasfuzz.corpus.blocks import has_habit
from kerasfuzz.corpus.callables import Callables
from kerasfuzz.corpus.classes import function
from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.graphs import write_model
from kerasfuzz.corpus.program import CLONE, FROM_CONFIG, PICKLE, SCOPES, Program, Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Named, Script, Statement, expression
from kerasfuzz.corpus.values import Arguments, find

# JAX splits the CPU into this many devices for `keras.distribution`.
DEVICES = 4
FORMATS = ("tf_saved_model", "onnx", "torch")

_RECORDER = """\
class Recorder(keras.callbacks.Callback):
    def on_train_batch_end(self, batch, logs=None):
        self.last = float(logs["loss"])

    def on_epoch_end(self, epoch, logs=None):
        seen.append([self.last, logs["loss"]])
"""
_IS_NO_MODEL = 'assert type(layer).__name__ not in ("Sequential", "Functional"), "a model is given"'


def _from_config(_: str, args: Arguments) -> Spelling:
    model = expression(args["model"])
    if not args.get("twice"):
        return [], f"type({model}).from_config({model}.get_config())"
    making = f"type({model}).from_config(config)"
    return [f"config = {model}.get_config()", making], making


def _clone(_: str, args: Arguments) -> Spelling:
    """With `recursive`, Keras promises to take nested models apart itself."""
    words = [expression(args["model"])]
    words += [f"recursive={expression(args['recursive'])}"] if "recursive" in args else []
    if "written" not in args:
        return [], f"{CLONE}({', '.join(words)})"
    lines = ["return type(layer).from_config(layer.get_config())"]
    lines[:0] = [_IS_NO_MODEL] if args.get("recursive") else []
    call = f"{CLONE}({', '.join(words)}, clone_function=clone_layer)"
    return [function("clone_layer", ["layer"], lines) + "\n"], call


def _pickle(_: str, args: Arguments) -> Spelling:
    return ["import pickle"], f"pickle.loads(pickle.dumps({expression(args['model'])}))"


def _scheduler(_: str, args: Arguments) -> Spelling:
    """A case names no function of its own, so a schedule object gives each epoch's rate."""
    rate = f"lambda epoch, _: float({expression(args['schedule'])}(epoch))"
    return [], f"keras.callbacks.LearningRateScheduler({rate})"


def _own_callback(_: str, args: Arguments) -> Spelling:
    return ["seen = []", _RECORDER], "Recorder()"


def _lambda_callback(_: str, args: Arguments) -> Spelling:
    hook = 'lambda epoch, logs: seen.append([logs["loss"]] * 2)'
    return ["seen = []"], f"keras.callbacks.LambdaCallback(on_epoch_end={hook})"


def _model_parallel(_: str, args: Arguments) -> Spelling:
    shape, layout = args.get("shape", (2, 2)), args.get("kernel", (None, "model"))
    mesh = f'keras.distribution.DeviceMesh({expression(shape)}, ("batch", "model"))'
    lines = [
        f"layouts = keras.distribution.LayoutMap({mesh})",
        f'layouts["dense.*kernel"] = tuple({expression(layout)})',
    ]
    return lines, 'keras.distribution.ModelParallel(layout_map=layouts, batch_dim_name="batch")'


# As `Method.spelling`, for the steps that call no method.
_SPELLINGS: dict[str, Callable[[str, Arguments], Spelling]] = {
    CLONE: _clone,
    FROM_CONFIG: _from_config,
    PICKLE: _pickle,
    "keras.callbacks.LearningRateScheduler": _scheduler,
    "keras.callbacks.Callback": _own_callback,
    "keras.callbacks.LambdaCallback": _lambda_callback,
    "keras.distribution.ModelParallel": _model_parallel,
}
_STAGES = {CLONE: "clone_model", FROM_CONFIG: "from_config", PICKLE: "pickle"}


def stage_of(step: Step) -> str:
    """Return the stage of the statements of a step that needs a model."""
    if step.verb != "call":
        return "model" if step.verb == "model" else "init"
    return step.method or ("model call" if step.receiver else _STAGES.get(step.api, "load"))


def asks_for_jit(program: Program) -> bool:
    return any(step.args.get("jit_compile") is True for step in program.model_steps)


class JitScript(Script):
    """One that asks for `jit_compile`. On torch that reads bytecode, and takes many seconds."""


class _ModelWriter(Writer):
    # The steps whose results are left out of the script's own.
    muted: Collection[str] = ()

    def outputs(self, steps: list[Step]) -> list[Step]:
        return [step for step in super().outputs(steps) if step.name not in self.muted]

    def _spelling(self, step: Step, role: str) -> Spelling:
        method = self.api(step).methods[step.method] if step.method else None
        if spell := method.spelling if method else _SPELLINGS.get(self.program.callee(step)):
            model = self.variable(step.receiver) if step.receiver else ""
            return spell(model, self.with_code(step.args, role))
        lines, args = sources.fed(step.args) if step.args.get("source") else ([], step.args)
        if isinstance(weights := args.get("class_weight"), list):  # A case's keys are only text.
            args = args | {"class_weight": {i: x for i, x in enumerate(weights) if x is not None}}
        if "written" in args:
            callables = Callables(self.fresh)
            args, lines = callables.of_compile(args), callables.sources
        return lines, self.invocation(replace(step, args=args), role)

    def statements_of(self, step: Step, assignment: str, role: str = "") -> list[Statement]:
        is_of_a_model = step in self.program.model_steps
        if not is_of_a_model and step.api not in _SPELLINGS:
            return super().statements_of(step, assignment, role)
        before, code = self._spelling(step, role)
        if step.api in SCOPES:
            is_remat = step.api == "keras.RematScope"
            code = (
                f"{code}.__enter__()"
                if is_remat
                else f"keras.distribution.set_distribution({code})"
            )
            assignment = ""
        earlier = OWN_STAGE if "source" in step.args else stage_of(step)
        lines = [assignment + code]
        is_a_class = any(model.args.get("style") == "subclassed" for model in self.program.models)
        if assignment and is_a_class and step.api in (CLONE, FROM_CONFIG):  # It has no weights yet.
            lines.append(f"{assignment.removesuffix(' = ')}(model_input)")
        return [
            *(Statement(earlier, x) for x in before),
            *(Statement(stage_of(step), x) for x in lines),
        ]


def render_models(
    program: Program, catalog: Catalog, result: str = "y", muted: Collection[str] = ()
) -> Writer:
    """Write a program's models and what it does with them. A model runs the steps inside it."""
    scopes = [step for step in program.steps if step.api in SCOPES]
    others = (step for step in program.steps if step not in scopes)
    writer = _ModelWriter(program.with_steps([*scopes, *others]), catalog)
    writer.muted = muted
    if any(step.api.startswith("keras.distribution.") for step in scopes):
        devices = f'jax.config.update("jax_num_cpu_devices", {DEVICES})'
        writer.statements[:0] = [Statement("setup", "import jax"), Statement("setup", devices)]
    writer.construct()
    models = [step for step in writer.program.steps if step.verb == "model"]
    for step in models:
        write_model(writer, step)
    if not has_habit(program, "late"):
        writer.set_weights()
    closed = writer.program.with_steps(
        replace(step, args={}) if step in models else step for step in writer.program.steps
    )
    needed = closed.needed_for(s.name for s in closed.steps if s.method or s in closed.model_steps)
    steps = [step for step in writer.running_steps if step.name in needed.by_name]
    writer.statements += writer.lines(result, steps)
    return writer


def given_data(writer: Writer) -> dict[str, Named]:
    """Return the tensors that the script hands to its models, by their variables."""
    calls = [step for step in writer.program.model_steps if step.verb == "call"]
    return {x.code: x for x in find(Named, calls).values()}


def model_script(program: Program, catalog: Catalog, muted: Collection[str] = ()) -> Script:
    """Return the script that reports the results as `y`, and the given data as it ends up."""
    writer = render_models(program, catalog, muted=muted)
    script = writer.script("y", *given_data(writer), traceable=False)
    return JitScript(**vars(script)) if asks_for_jit(program) else script
