"""How an input arrives must not change the result.

Each form is a rewriting of the call, and applies only where Keras promises to take it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kerasfuzz.corpus.backends import Backend
from kerasfuzz.corpus.data import array, filled, is_spellable, literals
from kerasfuzz.corpus.failure import OWN_STAGE, Failure
from kerasfuzz.corpus.script import Code, Named, Script, array_literal, expression
from kerasfuzz.corpus.values import Tensor, find, map_each, map_tensors, tensors
from kerasfuzz.fuzz.oracles.empty import empty_batch
from kerasfuzz.fuzz.oracles.oracle import NOT_INVALID, Oracle
from kerasfuzz.fuzz.oracles.references import namesake
from kerasfuzz.fuzz.oracles.static import output_shape
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.twins import compare_twins, with_expected

# The stage of the rewritten call.
_STAGE = "given"
# What Python's numbers become.
_PLAIN_DTYPES = {"float32", "int32", "bool"}
_ASK_FOR_THE_FORM = ("keras.ops.is_tensor", "keras.ops.dtype", "keras.ops.view")

# No docstring lists these. Both backends that have sparse tensors implement them case by case.
_TAKE_SPARSE = """
    absolute add arccos arccosh arcsin arcsinh arctan arctanh ceil concatenate conjugate copy cos
    cosh divide exp exp2 expand_dims expm1 floor imag isfinite log log10 log1p log2 matmul maximum
    mean minimum multiply negative real reciprocal reshape round sign sin sinh sqrt square
    squeeze subtract sum tan tanh transpose true_divide
    Add Average Concatenate Dense Flatten Maximum Minimum Multiply Permute Reshape Subtract
""".split()  # noqa: SIM905
_SPARSE = {
    "jax": ("from jax.experimental.sparse import BCOO", "BCOO.fromdense({0.code})"),
    "tensorflow": ("import tensorflow as tf", "tf.sparse.from_dense({0.code})"),
}
_TAKE_RAGGED = ("Embedding", "IntegerLookup", "StringLookup")
_TF_DATA_PROMISE = "safe to use inside a `tf.data`"


@dataclass(frozen=True)
class Form:
    name: str
    write: Callable[[Tensor], str]
    is_promised: Callable[[Trial], object] = lambda trial: True


def _array(x: Tensor) -> str:
    return array_literal(array(x), None if x.dtype == "string" else x.dtype)


def _wide_array(x: Tensor) -> str:
    return array_literal(array(x), "float64") if x.is_float else _array(x)


def _python(x: Tensor) -> str:
    items = literals(array(x))
    for size in reversed(x.shape):
        items = [items[i : i + size] for i in range(0, len(items), size)]
    return expression(items[0])


def _variable(x: Tensor) -> str:
    """What people hold in a variable is a weight, and so a float."""
    return f"keras.Variable({_array(x)})" if x.is_float else expression(x)


def _has_plain_dtypes(trial: Trial) -> bool:
    return {x.dtype for x in tensors(trial.call.args).values()} <= _PLAIN_DTYPES


def _has_plain_floats(trial: Trial) -> bool:
    return _has_plain_dtypes(trial) and any(x.is_float for x in trial.inputs)


def _takes_python_values(trial: Trial) -> bool:
    """To a layer, a `Loss` and many ops of Keras's own, a list is a structure of inputs."""
    is_objective = trial.api.family in ("losses", "metrics") and trial.api.kind != "loss"
    return (is_objective or bool(namesake(trial.api))) and _has_plain_dtypes(trial)


# The commonest first: a backend's failure names the first form that it fails on.
FORMS = [
    Form("NumPy arrays", _array),
    Form("Keras variables", _variable, _has_plain_floats),
    Form("Python lists or numbers", _python, _takes_python_values),
    Form("float64 NumPy arrays", _wide_array, _has_plain_floats),
]


def _is_rewritable(trial: Trial) -> bool:
    """Only a backend tensor can carry a mask."""
    inputs = tensors(trial.call.args).values()
    is_plain = trial.is_one_call and not trial.program.model_steps and bool(inputs)
    is_apt = trial.api.kind in ("layer", "loss", "metric", "function")
    is_apt &= trial.api.name not in _ASK_FOR_THE_FORM
    return is_plain and is_apt and all(is_spellable(x) and not x.keras_mask for x in inputs)


def _given(
    trial: Trial, write: Callable[[Named], str], before: str = "", after: str = ""
) -> Script:
    """Write the call a second time, on a new object, with each tensor as `write` has it."""
    writer = with_expected(trial)
    twin = writer.over(twin="twin")
    twin.construct()
    twin.build()
    call = map_each(Named, writer.program.calls[0], lambda _, x: Code(write(x)))
    if before:
        writer.add(OWN_STAGE, before)
    writer.add(_STAGE, "\n".join(line.code for line in twin.lines("actual", [call])))
    if after:
        writer.add(OWN_STAGE, after)
    return writer.script(traceable=not after)


def _compare(trial: Trial, backend: str, script: Script, how: str) -> Failure | None:
    """Keras may refuse a form in words of its own."""
    failure = compare_twins(
        trial, backend, script, "wrong-value", how, values=not trial.is_random, way=how
    )
    if not failure or not failure.errors or failure.errors[0].is_death:
        return failure
    return None if failure.errors[0].deliberate else replace(failure, kind="backend-error")


def input_form(trial: Trial) -> list[Failure]:
    """The forms share their usual cause, a missing conversion, and so are one oracle."""
    forms = [form for form in FORMS if _is_rewritable(trial) and form.is_promised(trial)]

    def inspect(backend: str, form: Form) -> Failure | None:
        return _compare(trial, backend, _given(trial, form.write), f"when given {form.name}")

    def first_failure(backend: str) -> Failure | None:
        if sampled and not inspect(backend, sampled):
            return None
        return next(filter(None, (inspect(backend, form) for form in forms)), None)

    sampled = trial.rng.choice(forms) if trial.rng and forms else None
    return trial.on_each(first_failure) if forms else []


def _named(trial: Trial, *names: str) -> list[str]:
    return [each for each in trial.sound if Backend(each).name in names]


def _with_zeros(trial: Trial) -> Trial:
    """A sparse tensor that stores every element shows little, so a campaign makes gaps."""
    gappy = trial.variant(map_tensors(trial.program, lambda _, x: filled(x, "some_zeros")))
    gappy.oracle, gappy.blamed = trial.oracle, trial.blamed
    return gappy if trial.rng and gappy.label.validity == "valid" else trial


def _may_be_sparse(trial: Trial) -> bool:
    """Sparse code is written for finite floats, in matrices or more, that need no broadcasting."""
    inputs, name = trial.inputs, trial.api.short_name.lower()
    shapes = {(x.rank, x.shape[:-2]) if name == "matmul" else x.shape for x in inputs}
    return (
        _is_rewritable(trial)
        and (len(shapes) == 1 or name == "concatenate")
        and all(x.rank > 1 and x.dtype == "float32" for x in inputs)
        and not (trial.program.settings or trial.float_data_traits & {"nan", "infinite"})
    )


def sparse_input(trial: Trial) -> list[Failure]:
    if trial.api.short_name not in _TAKE_SPARSE or not _may_be_sparse(trial):
        return []
    trial = _with_zeros(trial)

    def inspect(backend: str) -> Failure | None:
        before, make = _SPARSE[Backend(backend).name]
        after = "actual = keras.ops.convert_to_tensor(actual, sparse=False)"
        script = _given(trial, make.format, before, after)
        return _compare(trial, backend, script, "when given sparse tensors")

    return trial.on_each(inspect, _named(trial, *_SPARSE))


def ragged_input(trial: Trial) -> list[Failure]:
    if trial.api.short_name not in _TAKE_RAGGED or not _is_rewritable(trial):
        return []
    if trial.call.init.get("output_mode", "int") != "int" or trial.inputs[0].rank < 2:
        return []
    make = "tf.RaggedTensor.from_tensor({0.code})"
    after = "actual = actual.to_tensor() if isinstance(actual, tf.RaggedTensor) else actual"
    script = _given(trial, make.format, "import tensorflow as tf", after)
    return trial.on_each(
        lambda backend: _compare(trial, backend, script, "when given a ragged tensor"),
        _named(trial, "tensorflow"),
    )


def _in_a_pipeline(trial: Trial) -> Script:
    """Where the inputs are a batch, its size is unknown, as it is after `Dataset.batch`."""
    writer = with_expected(trial)
    twin = writer.over(twin="twin")
    twin.construct()
    twin.build()
    step = writer.program.calls[0]
    name, inputs = next(iter(step.args.items()))
    data = expression(map_each(Named, inputs, lambda _, x: Code(_array(x))))
    size = trial.target.context(trial.call).sizes.get("B")
    is_batch = all(x.shape[:1] == (size,) for x in find(Named, inputs).values())
    source = f"from_tensor_slices({data}).batch({size})" if is_batch else f"from_tensors({data})"
    call = twin.invocation(replace(step, args=step.args | {name: Code("t")}))
    writer.add(OWN_STAGE, f"import tensorflow as tf\ndataset = tf.data.Dataset.{source}")
    writer.add(_STAGE, f"actual = next(dataset.map(lambda t: {call}).as_numpy_iterator())")
    return writer.script(traceable=False)


def tf_data(trial: Trial) -> list[Failure]:
    """A preprocessing layer that says so works inside `tf.data`, whatever the backend."""
    if _TF_DATA_PROMISE not in trial.api.doc or not _is_rewritable(trial):
        return []
    inputs, *others = trial.call.args.values()
    # A dataset stacks a list, and NumPy has no sparse form for the result.
    if isinstance(inputs, list | tuple) or tensors(others) or trial.call.init.get("sparse"):
        return []
    script = _in_a_pipeline(trial)
    return trial.on_each(lambda backend: _compare(trial, backend, script, "inside `tf.data`"))


ORACLES = [
    Oracle(output_shape, "equivalent calls"),
    *(
        Oracle(each, "equivalent calls", is_costly=True)
        for each in (input_form, sparse_input, ragged_input, tf_data)
    ),
    Oracle(empty_batch, "equivalent calls", NOT_INVALID, is_costly=True),
]
