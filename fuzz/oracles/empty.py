"""An empty batch gives an empty result, and an op on an empty array gives what NumPy does.

No docstring promises that, so such a call is labelled unknown. It is judged here, where NumPy or
another backend shows that it can be answered.
"""

from dataclasses import replace

from kerasfuzz.corpus.data import resized
from kerasfuzz.corpus.failure import Failure, Leaf
from kerasfuzz.corpus.values import Tensor, map_tensors, tensors
from kerasfuzz.fuzz.oracles.comparison import coarsest_dtype, difference
from kerasfuzz.fuzz.oracles.references import invariant, namesake, reference_script
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.values import wrong_value

# The batch that an empty one is compared with. Drawn sizes are smaller, so no other axis has it.
_SOME_SAMPLES = 9


def _rebatched(trial: Trial, old: int, new: int) -> Trial:
    def change(_: object, x: Tensor) -> Tensor:
        return resized(x, (new, *x.shape[1:])) if x.shape[:1] == (old,) else x

    other = trial.variant(replace(trial.call, args=map_tensors(trial.call.args, change)).alone())
    other.oracle, other.blamed, other.excused = trial.oracle, trial.blamed, trial.excused
    return other


def _is_a_batch(trial: Trial, size: int) -> bool:
    """Whether the call is valid, and may have another size there. NumPy needs no name for it."""
    if trial.label.validity != "valid":
        return False
    c = trial.target.context(trial.call)
    is_free = c.sizes.get("B") == size and "B" not in c.get(trial.target.declaration.fixed)
    return bool(namesake(trial.api)) or (is_free and trial.api.kind in ("layer", "loss"))


def _numpys_answer(empty: Trial, name: str, backend: str) -> list[Leaf] | None:
    """NumPy warns where it gives NaN, as for the median of nothing, so that is no answer."""
    script = reference_script(empty.writer(), name, {"bfloat16": "float32"})
    answer = empty.run(script, backend).values.get("expected")
    return answer if answer and all(leaf.is_finite for leaf in answer) else None


def _without_rows(full: list[Leaf]) -> list[Leaf] | None:
    if not all(leaf.shape[:1] == (_SOME_SAMPLES,) for leaf in full):
        return None
    return [replace(leaf, shape=(0, *leaf.shape[1:]), data=None) for leaf in full]


def _judge(empty: Trial) -> list[Failure]:
    full, name = _rebatched(empty, 0, _SOME_SAMPLES), namesake(empty.api)
    backends = [each for each in empty.backends if each not in empty.blamed]
    if not backends or not _is_a_batch(full, _SOME_SAMPLES):
        return []
    answer = _numpys_answer(empty, name, backends[0]) if name else None
    if name and not answer:
        return []
    script = empty.script if empty.has_layers else empty.script.without("symbolic")

    def inspect(backend: str) -> Failure | None:
        error = empty.plain(backend).error
        if error and error.is_death:
            return empty.raised("crash", backend, error, script, "A result, or a Python exception.")
        if not error:
            expected = answer or _without_rows(full.plain(backend).values.get("y", []))
            found = expected and difference(
                empty.result(backend), expected, coarsest_dtype(empty.program)
            )
            evidence = f"`{name}` gives" if name else "there is a row for each sample"
            return wrong_value(empty, backend, found, script, evidence) if found else None
        witnesses = () if name else tuple(empty.answering[:1])
        if error.deliberate or not (name or witnesses) or full.plain(backend).error:
            return None
        wanted = f"A result, as {f'`{name}` gives' if name else f'on {witnesses[0]}'}."
        failure = empty.raised("backend-error", backend, error, script, wanted)
        return replace(failure, witnesses=witnesses)

    return empty.merged(map(inspect, backends), backends)


def empty_batch(trial: Trial) -> list[Failure]:
    """A campaign draws no empty tensor, but empties the batch of a valid call here."""
    inputs = list(tensors(trial.call.args).values())
    is_plain = trial.is_one_call and not trial.program.model_steps and not invariant(trial.api)
    if not (is_plain and inputs and inputs[0].rank) or any(x.dtype == "string" for x in inputs):
        return []
    if not (size := inputs[0].shape[0]):
        return _judge(trial)
    return _judge(_rebatched(trial, size, 0)) if trial.rng and _is_a_batch(trial, size) else []
