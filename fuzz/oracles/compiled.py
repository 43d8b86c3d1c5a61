"""What works in a plain call must work alike in a Functional model, in a graph and under jit."""

from dataclasses import replace
from textwrap import indent

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.failure import OWN_STAGE, Failure
from kerasfuzz.corpus.program import Step
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.script import Named, Script, one_or_list
from kerasfuzz.corpus.values import Tensor, find, tensors, walk
from kerasfuzz.fuzz.oracles import updates
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.twins import compare_twins, with_expected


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
        bool(trial.inputs and trial.sound and trial.has_only_calls)
        and not any(x.dtype == "string" for x in trial.inputs)
        and (is_one_function or not trial.program.forward.is_one_api)
    )


def can_be_a_model(trial: Trial) -> bool:
    if not can_compile(trial) or any(call.args.get("training") for call in trial.calls):
        return False
    symbolic = trial.plain(trial.sound[0]).values.get("symbolic", [])
    is_whole = len(symbolic) == len(trial.result(trial.sound[0]))
    return is_whole and all(leaf.data is None for leaf in symbolic)


def write_model(writer: Writer) -> None:
    graph = writer.over(_one_run(writer).placeholders(_inputs(writer)))
    body = graph.body("model_output", "traced")
    writer.add("model", f"{body}\nmodel = keras.Model(model_input, model_output)")


def write_calls(writer: Writer, function: str) -> None:
    runs = [f"{function}({one_or_list([x.code for x in feed])})" for feed in _feeds(writer)]
    writer.add("compiled", f"actual = {one_or_list(runs)}")


def has_repeatable_values(trial: Trial) -> bool:
    return not trial.is_random and "stateful: True" not in trial.traits


def _compare(
    trial: Trial, backend: str, writer: Writer, how: str, traceable: bool = False
) -> Failure | None:
    script = writer.script(traceable=traceable)
    return compare_twins(
        trial, backend, script, "compiled", how, values=has_repeatable_values(trial)
    )


def functional_model(trial: Trial) -> list[Failure]:
    if not can_be_a_model(trial):
        return []
    writer = with_expected(trial)
    write_model(writer)
    write_calls(writer, "model")
    return trial.on_each(lambda each: _compare(trial, each, writer, "in a Functional model", True))


def _traced(trial: Trial, backend: str, jit: bool) -> Failure | None:
    """Compile as `predict` does, or where that cannot express the program, as `fit`'s step does."""
    name, how = Backend(backend).name, "under jit" if jit else "in a graph"
    if trial.api.kind == "optimizer":
        script = _compiled_steps(trial, name, jit)
        return updates.compare_updates(trial, backend, script, how, kind="compiled")
    writer = with_expected(trial)
    has_known_sizes = not any(None in x.symbolic_shape for x in _inputs(writer))
    if can_be_a_model(trial) and (name == "jax" or has_known_sizes):
        write_model(writer)
        writer.add("model", f"model.compile(jit_compile={jit})")
        write_calls(writer, "model.predict_on_batch")
    elif not trial.has_layers or name == "tensorflow":
        _write_traced_function(trial, writer, name, jit)
    else:
        return None
    return _compare(trial, backend, writer, how)


def _compiled_steps(trial: Trial, backend: str, jit: bool) -> Script:
    """An optimizer steps as it does in `fit`: statelessly on JAX, and in place on TensorFlow."""
    twin = updates.add_twin(updates.with_update(trial, "expected"))
    optimizer, variables = updates.optimizer_of(twin), updates.variables_of(twin)
    if backend == "jax":
        twin.add(OWN_STAGE, f"import jax\nf = jax.jit({optimizer}.stateless_apply)")
        updates.write_stateless_steps(twin, "f", "compiled")
    else:
        head = f"import tensorflow as tf\n@tf.function(jit_compile={jit}, autograph=False)"
        twin.add(OWN_STAGE, f"{head}\ndef f(grads):\n    {optimizer}.apply(grads, {variables})")
        twin.add("compiled", "\n".join(f"f({grads})" for grads in updates.gradients_of(twin)))
        twin.add(OWN_STAGE, f"actual = update({variables})")
    return twin.script(traceable=False)


def _write_traced_function(trial: Trial, writer: Writer, backend: str, jit: bool) -> None:
    inputs = _inputs(writer)
    body = writer.over(_one_run(writer).taking(inputs, "t")).body("y", "traced") + "\nreturn y"
    if trial.api.kind == "metric":  # The eager call has built it.
        writer.statements[-1] = replace(writer.statements[-1], stage="call")
        writer.add("call", f"{writer.variable(writer.program.calls[0].receiver)}.reset_state()")
    if backend == "jax":
        scoped = f"with keras.StatelessScope():\n{indent(body, '    ')}"
        head, body = "import jax\n@jax.jit", scoped if trial.api.kind == "metric" else body
    else:
        specs = one_or_list([f'tf.TensorSpec({x.symbolic_shape}, "{x.dtype}")' for x in inputs])
        options = f"input_signature=[{specs}], autograph=False" + ", jit_compile=True" * jit
        head = f"import tensorflow as tf\n@tf.function({options})"
    writer.add("model", f"{head}\ndef f(t):\n{indent(body, '    ')}")
    write_calls(writer, "f")


def _can_trace(trial: Trial) -> bool:
    """What has no symbolic call, such as a loss, is compiled as one call of a plain function."""
    if trial.api.kind == "optimizer":
        return updates.is_stepping(trial)
    if trial.api.family == "random" and type(trial.call.args.get("seed")) is not int:
        return False  # JAX traces no global seed, and TensorFlow makes no variable in a graph.
    is_plain = trial.program.is_one_api and not trial.writer().symbolic_steps
    is_stateful = trial.api.kind == "metric" and not trial.is_one_call
    return can_be_a_model(trial) or (is_plain and can_compile(trial) and not is_stateful)


def _named(trial: Trial, *names: str) -> list[str]:
    return [each for each in trial.sound if Backend(each).name in names]


def graph(trial: Trial) -> list[Failure]:
    backends = _named(trial, "tensorflow") if _can_trace(trial) else []
    return trial.on_each(lambda backend: _traced(trial, backend, jit=False), backends)


def jit(trial: Trial) -> list[Failure]:
    backends = _named(trial, "jax", "tensorflow") if _can_trace(trial) else []
    return trial.on_each(lambda backend: _traced(trial, backend, jit=True), backends)
