"""What works in a plain call must work alike in a Functional model, in a graph and under jit."""

from dataclasses import replace
from textwrap import indent
from typing import Any

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.program import Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Named, Script, one_or_list
from kerasfuzz.corpus.traits import STATEFUL
from kerasfuzz.corpus.values import Tensor, find, tensors, walk
from kerasfuzz.fuzz.oracles import stepping
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Equal, repeats
from kerasfuzz.fuzz.oracles.sides import with_expected
from kerasfuzz.fuzz.oracles.trial import Trial


def _literals(step: Step) -> object:
    return [
        (at, (x.rank, x.dtype) if isinstance(x, Tensor) else x)
        for at, x in walk(step)
        if not tensors(x) or isinstance(x, Tensor)
    ]


def _feeds(writer: Writer) -> list[list[Named]]:
    """Return the tensors for each run of the compiled function. Masks are inputs too.

    Several calls of one API are as many runs of one function. Any other program is one run.
    """
    calls = writer.program.calls
    if writer.program.is_one_api:
        return [list(find(Named, step).values()) for step in calls]
    return [list({x.code: x for x in find(Named, calls).values()}.values())]


def _inputs(writer: Writer) -> list[Named]:
    """A size is unknown if the program says so, or if it differs from one run to the next."""

    def common(each: tuple[Named, ...]) -> Named:
        sizes = zip(*(x.symbolic_shape for x in each), strict=True)
        return replace(each[0], static=tuple(n[0] if len(set(n)) == 1 else None for n in sizes))

    return list(map(common, zip(*_feeds(writer), strict=True)))


def _one_run(writer: Writer) -> Writer:
    program = writer.program
    return writer.over(program.until(program.calls[0])) if program.is_one_api else writer


def can_compile(trial: Trial) -> bool:
    first, *later = trial.program.forward.calls
    is_one_function = all(_literals(step) == _literals(first) for step in later)
    return (
        bool(trial.inputs and trial.answering and trial.has_only_calls)
        and not any(x.dtype == "string" for x in trial.inputs)
        and (is_one_function or not trial.program.forward.is_one_api)
    )


def can_be_a_model(trial: Trial) -> bool:
    if not can_compile(trial) or any(call.args.get("training") for call in trial.calls):
        return False
    symbolic = trial.symbolic_outputs
    return len(symbolic) == len(trial.outputs) and all(leaf.data is None for leaf in symbolic)


def with_a_model(trial: Trial) -> Writer:
    """Start a script that has the program's result in `expected`, and its steps as `model`."""
    writer = with_expected(trial)
    graph = writer.over(_one_run(writer).placeholders(_inputs(writer)))
    body = graph.body("model_output", "traced")
    writer.add("model", f"{body}\nmodel = keras.Model(model_input, model_output)")
    return writer


def write_calls(writer: Writer, function: str) -> None:
    runs = [f"{function}({one_or_list([x.code for x in feed])})" for feed in _feeds(writer)]
    writer.add("compiled", f"actual = {one_or_list(runs)}")


def repeats_on_its_objects(trial: Trial, script: Script, way: str, **options: Any) -> Equal:
    """The first call has moved a stateful layer on."""
    options.setdefault("kind", "compiled")
    return repeats(trial, script, way, STATEFUL not in trial.traits, **options)


def in_a_model(trial: Trial) -> Equal:
    write_calls(writer := with_a_model(trial), "model")
    return repeats_on_its_objects(trial, writer.script(), "in a Functional model")


@oracle("compiled", chance=0.2)
def functional_model(trial: Trial) -> Relations:
    return [in_a_model(trial)] if can_be_a_model(trial) else []


def _traced(trial: Trial, backend: Backend, jit: bool) -> Relations:
    """Compile as `predict` does, or where that cannot express the program, as `fit`'s step does."""
    way = "under jit" if jit else "in a graph"
    if trial.api.kind == "optimizer":
        script = _compiled_steps(trial, backend, jit)
        yield stepping.moves_alike(trial, script, way, kind="compiled", on=[backend])
        return
    has_known_sizes = not any(None in x.symbolic_shape for x in _inputs(trial.writer()))
    if can_be_a_model(trial) and (backend.is_stateless or has_known_sizes):
        writer = with_a_model(trial)
        writer.add("model", f"model.compile(jit_compile={jit})")
        write_calls(writer, "model.predict_on_batch")
    elif trial.has_layers and backend.is_stateless:
        yield Skip("only a model hands a layer its weights there")
        return
    else:
        _write_traced_function(trial, writer := with_expected(trial), backend, jit)
    yield repeats_on_its_objects(trial, writer.script(traceable=False), way, on=[backend])


def _compiled_steps(trial: Trial, backend: Backend, jit: bool) -> Script:
    """An optimizer steps as it does in `fit`."""
    other = stepping.with_another(stepping.with_update(trial, "expected"))
    variables, head = stepping.variables_of(other), backend.compiling(jit)
    if backend.is_stateless:
        other.add(OWN_STAGE, f"{head}\ndef f(*t):\n    return {other.subject}.stateless_apply(*t)")
        stepping.write_stateless_steps(other, "f", "compiled")
    else:
        other.add(OWN_STAGE, f"{head}\ndef f(t):\n    {other.subject}.apply(t, {variables})")
        other.add("compiled", "\n".join(f"f({grads})" for grads in stepping.gradients_of(other)))
        other.add(OWN_STAGE, f"actual = update({variables})")
    return other.script(traceable=False)


def _write_traced_function(trial: Trial, writer: Writer, backend: Backend, jit: bool) -> None:
    inputs = _inputs(writer)
    body = writer.over(_one_run(writer).taking(inputs, "t")).body("y", "traced") + "\nreturn y"
    if trial.api.kind == "metric":  # The eager call has built it.
        writer.statements[-1] = writer.statements[-1]._replace(stage="call")
        writer.add("call", f"{writer.subject}.reset_state()")
        if backend.is_stateless:
            body = f"with keras.StatelessScope():\n{indent(body, '    ')}"
    writer.add("model", f"{backend.compiling(jit, inputs)}\ndef f(t):\n{indent(body, '    ')}")
    write_calls(writer, "f")


def _can_trace(trial: Trial) -> bool:
    """What has no symbolic call, such as a loss, is compiled as one call of a plain function."""
    if trial.api.kind == "optimizer":
        return stepping.is_stepping(trial)
    if trial.api.family == "random" and type(trial.call.args.get("seed")) is not int:
        return False  # JAX traces no global seed, and TensorFlow makes no variable in a graph.
    is_plain = trial.program.is_one_api and not trial.writer().symbolic_steps
    is_stateful = trial.api.kind == "metric" and not trial.is_one_call
    return can_be_a_model(trial) or (is_plain and can_compile(trial) and not is_stateful)


@oracle("compiled", chance=0.15)
def graph(trial: Trial) -> Relations:
    for backend in (each for each in trial.answering if each.has_graphs and _can_trace(trial)):
        yield from _traced(trial, backend, jit=False)


@oracle("compiled", chance=0.2)
def jit(trial: Trial) -> Relations:
    for backend in (each for each in trial.answering if each.has_jit and _can_trace(trial)):
        yield from _traced(trial, backend, jit=True)
