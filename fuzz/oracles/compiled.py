"""What works in a plain call must work alike in a Functional model, in a graph and under jit."""

from dataclasses import replace

from corpus.failure import Failure
from corpus.script import Writer, expression, named, one_or_list
from corpus.values import Address, Arguments, Tensor, map_tensors, tensors, walk
from fuzz.executor.backends import Backend
from fuzz.oracles.trial import Trial
from fuzz.oracles.twins import compare_twins, with_expected


def _literals(call: Arguments) -> object:
    return [
        (at, (x.rank, x.dtype) if isinstance(x, Tensor) else x)
        for at, x in walk(call)
        if not tensors(x) or isinstance(x, Tensor)
    ]


def _input_shapes(trial: Trial) -> list[tuple[int | None, ...]]:
    """A size is unknown if the case says so, or if it differs from one call to the next."""
    by_input = zip(*(tensors(call).values() for call in trial.case.calls), strict=True)
    return [
        tuple(
            sizes[0] if len(set(sizes)) == 1 else None
            for sizes in zip(*(x.symbolic_shape for x in each), strict=True)
        )
        for each in by_input
    ]


def can_compile(trial: Trial) -> bool:
    inputs = tensors(trial.case.call).values()
    return (
        bool(inputs and trial.sound)
        and not any(x.dtype == "string" for x in inputs)
        and all(_literals(call) == _literals(trial.case.call) for call in trial.case.then)
    )


def can_be_a_model(trial: Trial) -> bool:
    if not can_compile(trial) or trial.case.call.get("training"):
        return False
    symbolic = trial.plain(trial.sound[0]).values.get("symbolic", [])
    is_whole = len(symbolic) == len(trial.result(trial.sound[0]))
    return is_whole and all(leaf.data is None for leaf in symbolic)


def _with_placeholders(writer: Writer, codes: list[str]) -> Arguments:
    codes_by_address: dict[Address, str] = dict(zip(tensors(writer.case.call), codes, strict=True))
    call: Arguments = map_tensors(writer.case.call, lambda at, x: named(x, codes_by_address[at]))
    return call


def data(call: Arguments) -> str:
    """Return the expression that feeds one call's tensors to the model. Masks are inputs too."""
    return one_or_list([expression(replace(x, keras_mask=None)) for x in tensors(call).values()])


def write_model(trial: Trial, writer: Writer) -> None:
    inputs = [
        f"keras.Input(batch_shape={shape}"
        + (")" if x.dtype == "float32" else f', dtype="{x.dtype}")')
        for shape, x in zip(_input_shapes(trial), tensors(trial.case.call).values(), strict=True)
    ]
    codes = (
        ["model_input"] if len(inputs) == 1 else [f"model_input[{i}]" for i in range(len(inputs))]
    )
    outputs = writer.forward(_with_placeholders(writer, codes))
    writer.add(
        "model", f"model_input = {one_or_list(inputs)}\nmodel = keras.Model(model_input, {outputs})"
    )


def write_calls(writer: Writer, function: str) -> None:
    writer.add(
        "compiled", f"actual = {one_or_list([f'{function}({data(c)})' for c in writer.case.calls])}"
    )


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
    write_model(trial, writer)
    write_calls(writer, "model")
    return trial.on_each(lambda each: _compare(trial, each, writer, "in a Functional model", True))


def _traced(trial: Trial, backend: str, jit: bool) -> Failure | None:
    """Compile as `predict` does, or where that cannot express the case, as `fit`'s step does."""
    name, shapes = Backend.parse(backend).name, _input_shapes(trial)
    writer = with_expected(trial)
    if can_be_a_model(trial) and (name == "jax" or not any(None in shape for shape in shapes)):
        write_model(trial, writer)
        writer.add("model", f"model.compile(jit_compile={jit})")
        write_calls(writer, "model.predict_on_batch")
    elif trial.api.kind != "layer" or name == "tensorflow":
        _write_traced_function(trial, writer, name, jit)
    else:
        return None
    return _compare(trial, backend, writer, "under jit" if jit else "in a graph")


def _write_traced_function(trial: Trial, writer: Writer, backend: str, jit: bool) -> None:
    inputs = list(tensors(trial.case.call).values())
    codes = ["t"] if len(inputs) == 1 else [f"t[{index}]" for index in range(len(inputs))]
    call = writer.forward(_with_placeholders(writer, codes))
    if trial.api.kind == "metric":  # The eager call has built it.
        writer.statements[-1] = replace(writer.statements[-1], stage="call")
        writer.add("call", "metric.reset_state()")
    if backend == "jax":
        body = (
            f"with keras.StatelessScope():\n        return {call}"
            if trial.api.kind == "metric"
            else f"return {call}"
        )
        writer.add("model", f"import jax\n@jax.jit\ndef f(t):\n    {body}")
    else:
        specs = [
            f'tf.TensorSpec({s}, "{x.dtype}")'
            for s, x in zip(_input_shapes(trial), inputs, strict=True)
        ]
        options = (
            f"input_signature=[{one_or_list(specs)}], autograph=False" + ", jit_compile=True" * jit
        )
        writer.add(
            "model", f"import tensorflow as tf\nf = tf.function(lambda t: {call}, {options})"
        )
    write_calls(writer, "f")


def _can_trace(trial: Trial) -> bool:
    is_plain_call = trial.api.kind in ("loss", "metric") or not trial.writer().has_symbolic_call
    is_stateful = trial.api.kind == "metric" and trial.case.then
    return can_be_a_model(trial) or (is_plain_call and can_compile(trial) and not is_stateful)


def _named(trial: Trial, *names: str) -> list[str]:
    return [each for each in trial.sound if Backend.parse(each).name in names]


def graph(trial: Trial) -> list[Failure]:
    backends = _named(trial, "tensorflow") if _can_trace(trial) else []
    return trial.on_each(lambda backend: _traced(trial, backend, jit=False), backends)


def jit(trial: Trial) -> list[Failure]:
    backends = _named(trial, "jax", "tensorflow") if _can_trace(trial) else []
    return trial.on_each(lambda backend: _traced(trial, backend, jit=True), backends)
