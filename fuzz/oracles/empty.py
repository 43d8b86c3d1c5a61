"""An empty batch gives an empty result, and an op on an empty array gives what NumPy does.

No docstring promises that, so such a call is labelled unknown. It is judged here, where NumPy or
another backend shows that it can be answered.
"""

from dataclasses import dataclass, replace

from kerasfuzz.corpus.data import resized
from kerasfuzz.corpus.failure import Error
from kerasfuzz.corpus.scaling import rebatched
from kerasfuzz.corpus.sources import DATA
from kerasfuzz.corpus.training import able
from kerasfuzz.corpus.values import Tensor, map_tensors, tensors
from kerasfuzz.fuzz.oracles.models.parts import culprit
from kerasfuzz.fuzz.oracles.oracle import NOT_INVALID, Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.references import of_a_library
from kerasfuzz.fuzz.oracles.relations import Breach, Equal, Relation
from kerasfuzz.fuzz.oracles.sides import Leaves, Look, Side, plain, shown, with_models
from kerasfuzz.fuzz.oracles.trial import Trial

# The batch that an empty one is compared with. Drawn sizes are smaller, so no other axis has it.
_SOME_SAMPLES = 9


@dataclass(frozen=True)
class _Answers(Equal):
    """Even the program's own error counts, as long as the other side has an answer."""

    def minds(self, error: Error) -> bool:
        return self.must_run and not error.deliberate

    def breach(self, look: Look) -> Breach | None:
        assert isinstance(self.equals, Side)
        is_open = self.values and not look(self.equals)
        return None if is_open else super().breach(look)


def _if_finite(leaves: Leaves) -> Leaves:
    """NumPy warns where it gives NaN, as for the median of nothing, so that is no answer."""
    return leaves if all(leaf.is_finite for leaf in leaves) else []


def _without_rows(full: Leaves) -> Leaves:
    has_rows = all(leaf.shape[:1] == (_SOME_SAMPLES,) for leaf in full)
    return [replace(x, shape=(0, *x.shape[1:]), data=None) for x in full] if has_rows else []


def _has_a_free_batch(full: Trial) -> bool:
    target, call = full.target, full.call
    is_free = target.batch_size(call) == _SOME_SAMPLES and not target.fixes_its_batch(call)
    return is_free and full.api.kind in ("layer", "loss")


@oracle(validities=NOT_INVALID, chance=0.15)
def empty_batch(trial: Trial) -> Relations:
    name, inputs = trial.target.record.reference, trial.inputs
    is_plain = trial.is_one_call and trial.is_one_object and not trial.target.has_several_answers
    is_empty = any(x.shape[:1] == (0,) for x in list(tensors(trial.call.args).values())[:1])
    if not (is_plain and is_empty) or any(x.dtype == "string" for x in inputs):
        return
    args, has_a_name = rebatched(trial.call.args, 0, _SOME_SAMPLES), isinstance(name, str)
    full = trial.variant(replace(trial.call, args=args).alone())
    if full.label.validity != "valid" or not (has_a_name or _has_a_free_batch(full)):
        yield Skip("the empty axis is no batch")
        return
    answer, witnesses = replace(plain(full), view=_without_rows), tuple(trial.answering[:1])
    evidence, wanted = "there is a row for each sample", f"on {''.join(witnesses)}"
    if isinstance(name, str):
        answer, witnesses = replace(of_a_library(trial, name).side, view=_if_finite), ()
        evidence = wanted = f"`{name}` gives"
    for backend in trial.backends:
        yield _Answers(
            plain(trial),
            answer,
            on=[backend],
            provided=Relation(plain(full)),
            values=has_a_name,
            must_run=has_a_name or bool(witnesses),
            error_kind="backend-error",
            evidence=evidence,
            wanted=f"A result, as {wanted}.",
            witnesses=witnesses if trial.plain(backend).error else (),
            repro=shown(trial),
            variables=("y",),
        )


@oracle("training", NOT_INVALID, is_of_models=True)
def no_samples(trial: Trial) -> Relations:
    """An entry point that gets no samples answers, or refuses in words of Keras's own."""
    steps = trial.program.inlined().model_steps
    data = ([step.args.get(name) for name in DATA] for step in steps)
    sizes = [{bool(x.size) for x in tensors(each).values()} for each in data]
    if not (trial.program.models and {False} in sizes) or {False, True} in sizes:
        return
    [samples, *_] = tensors(trial.program.inlined().models[0].args["inputs"]).values()

    def refilled(_: object, x: Tensor) -> Tensor:
        return x if x.size else resized(x, (*samples.shape[:1], *x.shape[1:]))

    full = Relation(with_models(trial, map_tensors(trial.program, refilled)))
    for backend in able(trial.program, trial.answering):
        if error := trial.whole(backend).error:
            yield Relation(
                with_models(trial, trial.program),
                kind="leak",
                on=[backend],
                may_refuse=True,
                provided=full,
                wanted="A result, or an error raised by Keras that says that there is no data.",
                call=culprit(trial, error),
            )
