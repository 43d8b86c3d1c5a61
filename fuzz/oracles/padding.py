"""Steps that a mask hides are as good as not there."""

from dataclasses import replace

from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.script import Named, named
from kerasfuzz.corpus.traits import NOT_FINITE, STATEFUL
from kerasfuzz.corpus.values import Tensor, map_each, tensors
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Equal
from kerasfuzz.fuzz.oracles.sides import Side, plain
from kerasfuzz.fuzz.oracles.trial import Trial

# With one of these, the second axis may not be the steps, or may come out in another order.
_REARRANGING = {"axis", "data_format", "go_backwards"}
_REAL_POSITIONS = (
    "actual = keras.tree.map_structure(lambda y, t: y[tuple(map(slice, t.shape))], y, expected)"
)


def handles_masks(trial: Trial, backend: str) -> bool:
    writer = trial.built()
    writer.add("mask", f"supports = {writer.subject}.supports_masking")
    supports = trial.runner.run(writer.script("supports"), backend).values.get("supports", [])
    return "mask" in trial.api.parameters or any(leaf.data for leaf in supports)


def _with_its_last_step_masked(trial: Trial) -> Trial | None:
    name, x = next(iter(trial.call.args.items()))
    # A single step would broadcast against weights that are made for each step.
    is_a_sequence = isinstance(x, Tensor) and x.is_float and x.rank == 3 and x.shape[1] > 2
    if not is_a_sequence or len(tensors(trial.call.args)) > 1 or not x.size:
        return None
    batch, steps, _ = x.shape
    mask = Tensor((batch, steps), "bool", values=((True,) * (steps - 1) + (False,)) * batch)
    return trial.giving(name, replace(x, keras_mask=mask))


def _shorter(_: object, x: Named) -> Named:
    return named(x, f"{x.code}[:, :-1]")


@oracle(
    "masks",
    chance=0.2,
    spoils=False,
    fix="Leave masked steps out of every sum, mean, maximum and softmax over the steps.",
)
def padding_appended(trial: Trial) -> Relations:
    is_plain = trial.api.kind == "layer" and trial.is_one_call and not trial.program.model_steps
    if not (is_plain and trial.call.args and (padded := _with_its_last_step_masked(trial))):
        return
    if not handles_masks(padded, padded.answering[0]):
        return
    is_odd = trial.traits & {STATEFUL, *NOT_FINITE} or _REARRANGING & trial.call.init.keys()
    if is_odd or not padded.has_one_answer:
        yield Skip("its result may rightly change")
        return
    writer = padded.built()
    writer.run("y")
    writer.over(map_each(Named, writer.program, _shorter)).run("expected", stage="shorter")
    writer.add(OWN_STAGE, _REAL_POSITIONS)
    script = writer.script()
    yield Equal(
        Side(script, "actual"),
        Side(script, "expected"),
        on=padded.answering,
        must_run=False,
        rounding=plain(trial),
        way="when a masked step is appended",
        evidence="it gives without that step",
    )
