"""A result must not depend on the batch size, and a short last batch must work."""

import random
from collections.abc import Callable
from dataclasses import replace

from kerasfuzz.corpus.calls import Call
from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.program import Program
from kerasfuzz.corpus.rendering import Writer
from kerasfuzz.corpus.scaling import with_unknown_batch
from kerasfuzz.corpus.script import Named, Script, named
from kerasfuzz.corpus.traits import IN_TRAINING, STATEFUL, Trait
from kerasfuzz.corpus.values import Address, Tensor, find, map_each, map_tensors, tensors
from kerasfuzz.fuzz.oracles.oracle import Relations, Skip, oracle
from kerasfuzz.fuzz.oracles.relations import Equal
from kerasfuzz.fuzz.oracles.sides import Side, plain, with_expected
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.targets.labels import is_made_of_layers


def _is_tied_to_its_batch(trial: Trial, call: Call) -> bool:
    target = trial.registry[call.target]
    hidden = replace(call, args=map_tensors(call.args, lambda _, x: with_unknown_batch(x)))
    return target.label(hidden).validity != target.label(call).validity


def _batched(trial: Trial) -> tuple[int, set[Address]]:
    """Return the batch size, and the tensors that the declaration would change along with it."""
    call = trial.calls[0]
    target = trial.registry[call.target]
    if not (size := target.batch_size(call)):
        return 0, set()
    if any(trial.registry[each.target].fixes_its_batch(each) for each in trial.calls):
        return 0, set()
    if any(_is_tied_to_its_batch(trial, later) for later in trial.calls[1:]):
        return 0, set()
    sizes = target.context(call).sizes | {"B": size + 7}
    other = target.repair(call, random.Random(0), pinned=call.init, sizes=sizes, attempts=1)
    before, after = tensors(call.args), tensors(other.args if other else {})
    changed = {at for at, x in before.items() if at not in after or x.shape != after[at].shape}
    # A tensor that leads with that size and yet stays may only have been read in another way.
    leading = {at for at, x in before.items() if x.shape[:1] == (size,)}
    is_clear = other and changed and (changed == leading or (size == 1 and changed < leading))
    return (size, changed) if is_clear else (0, set())


def _variables(writer: Writer, batched: set[Address]) -> list[str]:
    found = find(Named, writer.program.calls[0]).items()
    return sorted({x.code for at, x in found if at in batched})


def _each(writer: Writer, batched: set[Address], change: Callable[[Named], Tensor]) -> Program:
    """Return the program with each batched tensor of its first call changed."""
    codes = _variables(writer, batched)
    return map_each(Named, writer.program, lambda _, x: change(x) if x.code in codes else x)


def _sliced(writer: Writer, batched: set[Address], template: str) -> Program:
    return _each(writer, batched, lambda x: named(x, template.format(x.code)))


def _metric_in_two_updates(trial: Trial, batched: set[Address]) -> Script:
    writer = with_expected(trial)
    writer.over(None, "other").construct()
    first = writer.over(_sliced(writer, batched, "{}[:-1]"), "other")
    first.add("batch", first.invocation(replace(first.program.calls[0], method="update_state")))
    writer.over(_sliced(writer, batched, "{}[-1:]"), "other").run("actual", stage="batch")
    return writer.script()


def _other_batch(trial: Trial, size: int, batched: set[Address]) -> Script:
    """Build with an unknown batch size, as a model does. The user's layer may not know of None."""
    writer = trial.writer()
    hidden = _each(writer, batched, with_unknown_batch)
    writer.construct()
    writer.over(None if trial.target.is_guessed else hidden).build()
    writer.run("expected")
    template = "{0} = {0}[:-1]" if size > 1 else "{0} = keras.ops.concatenate([{0}, {0}])"
    writer.add(OWN_STAGE, "\n".join(map(template.format, _variables(writer, batched))))
    writer.run("actual", stage="batch")
    outputs = trial.outputs
    if all(leaf.shape[:1] == (size,) for leaf in outputs):
        longer = "expected" if size > 1 else "actual"
        each = f"keras.tree.map_structure(lambda y: y[:-1], {longer})"
        cut = each if outputs[0].path else f"{longer}[:-1]"
        writer.add(OWN_STAGE, f"{longer} = {cut}")
    else:  # The output sums over the batch, so all that can be asked is that it runs.
        writer.add(OWN_STAGE, "actual = expected")
    return writer.script()


@oracle("short batch", chance=0.3)
def batch_size(trial: Trial) -> Relations:
    program = trial.program
    is_chain = is_made_of_layers(program, trial.registry) and not tensors(program.calls[1:])
    if program.model_steps or not (trial.is_one_call or is_chain) or not trial.answering:
        return
    size, batched = _batched(trial)
    if not batched:
        yield Skip("no axis is surely the batch")
        return
    if trial.api.kind == "metric" and size > 1:
        script, expected = _metric_in_two_updates(trial, batched), plain(trial)
        says = "with the last sample in an update of its own, it gives"
    else:
        expected = Side(script := _other_batch(trial, size, batched), "expected")
        says = f"{size - 1 or 2} in the place of {size}, it gives"
    # Training mode may use the statistics of the batch.
    values = trial.has_one_answer and not trial.traits & {
        IN_TRAINING,
        STATEFUL,
        Trait("axis", "zero"),
    }
    side, way = Side(script, "actual"), "at another batch size"
    yield Equal(side, expected, kind="batch", way=way, says=says, values=values)
