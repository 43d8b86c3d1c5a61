"""How an input arrives must not change the result.

Each form is a rewriting of the call, and applies only where Keras promises to take it.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from kerasfuzz.corpus.data import array, is_spellable, literals
from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.script import Code, Named, Script, array_literal, expression
from kerasfuzz.corpus.traits import NOT_FINITE
from kerasfuzz.corpus.values import Tensor, find, map_each, tensors
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Equal, repeats
from kerasfuzz.fuzz.oracles.sides import with_expected, with_new_objects
from kerasfuzz.fuzz.oracles.trial import Trial

# The stage of the rewritten call.
_STAGE = "given"
# What Python's numbers become.
_PLAIN_DTYPES = {"float32", "int32", "bool"}
_TF_DATA_PROMISE = "safe to use inside a `tf.data`"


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


def _forms(trial: Trial) -> Iterator[tuple[str, Callable[[Tensor], str]]]:
    """Yield the commonest first: a backend's failure names the first form that it fails on."""
    yield "NumPy arrays", _array
    if not {x.dtype for x in trial.inputs} <= _PLAIN_DTYPES:
        return
    if has_floats := any(x.is_float for x in trial.inputs):
        yield "Keras variables", _variable
    # To a layer, a `Loss` and many ops of Keras's own, a list is a structure of inputs.
    is_objective = trial.api.family in ("losses", "metrics") and trial.api.kind != "loss"
    if is_objective or isinstance(trial.target.record.reference, str):
        yield "Python lists or numbers", _python
    if has_floats:
        yield "float64 NumPy arrays", _wide_array


def _is_rewritable(trial: Trial) -> bool:
    """Only a backend tensor can carry a mask."""
    inputs = tensors(trial.call.args).values()
    is_plain = trial.is_one_call and not trial.program.model_steps and bool(inputs)
    is_apt = trial.api.kind in ("layer", "loss", "metric", "function")
    is_apt &= not trial.target.record.asks_for_the_form
    return is_plain and is_apt and all(is_spellable(x) and not x.keras_mask for x in inputs)


def _given(
    trial: Trial, write: Callable[[Named], str], before: str = "", after: str = ""
) -> Script:
    """Write the call a second time, on a new object, with each tensor as `write` has it."""
    writer = with_expected(trial)
    other = with_new_objects(writer)
    call = map_each(Named, writer.program.calls[0], lambda _, x: Code(write(x)))
    if before:
        writer.add(OWN_STAGE, before)
    writer.add(_STAGE, "\n".join(line.code for line in other.lines("actual", [call])))
    if after:
        writer.add(OWN_STAGE, after)
    return writer.script(traceable=not after)


def _is_alike(trial: Trial, script: Script, way: str, **options: Any) -> Equal:
    """Keras may refuse a form in words of its own."""
    return repeats(trial, script, way, may_refuse=True, error_kind="backend-error", **options)


@oracle(chance=0.25, sampled=1)
def input_form(trial: Trial) -> Relations:
    """The forms share their usual cause, a missing conversion, and so are one oracle."""
    for name, write in _forms(trial) if _is_rewritable(trial) else ():
        yield _is_alike(trial, _given(trial, write), f"when given {name}")


def _may_be_sparse(trial: Trial) -> bool:
    """Sparse code is written for finite floats, in matrices or more, that need no broadcasting."""
    inputs = trial.inputs
    shapes = {trial.target.record.sparse_alike_in(x.shape) for x in inputs}
    return (
        _is_rewritable(trial)
        and len(shapes) == 1
        and all(x.rank > 1 and x.dtype == "float32" for x in inputs)
        and not (trial.program.settings or trial.float_data_traits & NOT_FINITE)
    )


def _as_other_tensors(trial: Trial, spelling: tuple[str, str], dense: str) -> Script:
    before, make = spelling
    return _given(trial, lambda x: make.format(x.code), before, f"actual = {dense}")


@oracle(chance=0.15)
def sparse_input(trial: Trial) -> Relations:
    if trial.target.record.takes != "sparse":
        return
    if not _may_be_sparse(trial):
        yield Skip("sparse code is not written for such tensors")
        return
    dense = "keras.ops.convert_to_tensor(actual, sparse=False)"
    for backend in trial.answering:
        if backend.sparse:
            script = _as_other_tensors(trial, backend.sparse, dense)
            yield _is_alike(trial, script, "when given sparse tensors", on=[backend])


@oracle(chance=0.3)
def ragged_input(trial: Trial) -> Relations:
    if trial.target.record.takes != "ragged" or not _is_rewritable(trial):
        return
    is_kept = trial.call.init.get("output_mode", "int") == "int" and trial.inputs[0].rank > 1
    dense = "actual.to_tensor() if isinstance(actual, tf.RaggedTensor) else actual"
    for backend in trial.answering:
        if backend.ragged and is_kept:
            script = _as_other_tensors(trial, backend.ragged, dense)
            yield _is_alike(trial, script, "when given a ragged tensor", on=[backend])


def _in_a_pipeline(trial: Trial) -> Script:
    """Where the inputs are a batch, its size is unknown, as it is after `Dataset.batch`."""
    writer = with_expected(trial)
    other = with_new_objects(writer)
    step = writer.program.calls[0]
    name, inputs = next(iter(step.args.items()))
    data = expression(map_each(Named, inputs, lambda _, x: Code(_array(x))))
    size = trial.target.batch_size(trial.call)
    is_batch = all(x.shape[:1] == (size,) for x in find(Named, inputs).values())
    source = f"from_tensor_slices({data}).batch({size})" if is_batch else f"from_tensors({data})"
    call = other.invocation(replace(step, args=step.args | {name: Code("t")}))
    writer.add(OWN_STAGE, f"import tensorflow as tf\ndataset = tf.data.Dataset.{source}")
    writer.add(_STAGE, f"actual = next(dataset.map(lambda t: {call}).as_numpy_iterator())")
    return writer.script(traceable=False)


@oracle(chance=0.2)
def tf_data(trial: Trial) -> Relations:
    """A preprocessing layer that says so works inside `tf.data`, whatever the backend."""
    if _TF_DATA_PROMISE not in trial.api.doc or not _is_rewritable(trial):
        return
    inputs, *others = trial.call.args.values()
    if isinstance(inputs, list | tuple) or tensors(others) or trial.call.init.get("sparse"):
        yield Skip("a dataset would stack the list, or NumPy has no form for the result")
    else:
        yield _is_alike(trial, _in_a_pipeline(trial), "inside `tf.data`")
