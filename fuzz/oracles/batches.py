"""A result must not depend on the batch size, and a short last batch must work."""

import random
from dataclasses import replace

from corpus.failure import Failure
from corpus.script import Named, Script, Writer, named
from corpus.values import Address, Arguments, Tensor, map_tensors, tensors
from fuzz.oracles.trial import Trial
from fuzz.oracles.twins import compare_twins, with_expected


def _batched(trial: Trial) -> tuple[int, set[Address]]:
    """Return the batch size, and the tensors that the declaration would change along with it."""
    c = trial.target.context(trial.case)
    size = c.sizes.get("B")
    if not isinstance(size, int) or "B" in c.get(trial.target.declaration.fixed):
        return 0, set()
    sizes = c.sizes | {"B": size + 7}
    other = trial.target.repair(
        trial.case, random.Random(0), pinned=trial.case.init, sizes=sizes, attempts=1
    )
    before, after = tensors(trial.case.call), tensors(other.call if other else {})
    changed = {at for at, x in before.items() if at not in after or x.shape != after[at].shape}
    # A tensor that leads with that size and yet stays may only have been read in another way.
    leading = {at for at, x in before.items() if x.shape[:1] == (size,)}
    is_clear = other and changed and (changed == leading or (size == 1 and changed < leading))
    return (size, changed) if is_clear else (0, set())


def _each(call: Arguments, batched: set[Address], template: str) -> Arguments:
    def changed(address: Address, tensor: Tensor) -> Tensor:
        assert isinstance(tensor, Named)
        return named(tensor, template.format(tensor.code)) if address in batched else tensor

    result: Arguments = map_tensors(call, changed)
    return result


def _metric_in_two_updates(trial: Trial, size: int, batched: set[Address]) -> Script:
    writer = with_expected(trial)
    writer.construct(instance="twin")
    first, last = (_each(writer.case.call, batched, part) for part in ("{}[:-1]", "{}[-1:]"))
    writer.add("batch", f"twin.update_state({writer.arguments(first)})")
    writer.add("batch", f"actual = {writer.call(last, 'twin')}")
    return writer.script()


def _unbuilt_for_batch(trial: Trial, batched: set[Address]) -> Writer:
    """Build with an unknown batch size, as a model does."""
    writer = trial.writer()

    def hidden(address: Address, x: Tensor) -> Tensor:
        return replace(x, static=(None, *x.symbolic_shape[1:])) if address in batched else x

    is_promised = not trial.target.is_guessed  # The user's layer may not know of None.
    call = map_tensors(writer.case.call, hidden) if is_promised else writer.case.call
    writer.construct()
    writer.build(replace(writer.case, call=call))
    return writer


def _other_batch(trial: Trial, size: int, batched: set[Address]) -> Script:
    writer = _unbuilt_for_batch(trial, batched)
    template = "{}[:-1]" if size > 1 else "keras.ops.concatenate([{0}, {0}])"
    writer.run("expected")
    writer.add("batch", f"actual = {writer.forward(_each(writer.case.call, batched, template))}")
    outputs = trial.result(trial.sound[0])
    if all(leaf.shape[:1] == (size,) for leaf in outputs):
        longer = "expected" if size > 1 else "actual"
        cut = (
            f"{longer}[:-1]"
            if not outputs[0].path
            else f"keras.tree.map_structure(lambda y: y[:-1], {longer})"
        )
        writer.add("call", f"{longer} = {cut}")
    else:  # The output sums over the batch, so all that can be asked is that it runs.
        writer.add("call", "actual = expected")
    return writer.script()


def batch_size(trial: Trial) -> list[Failure]:
    if trial.case.then or trial.case.train or not trial.sound:
        return []
    size, batched = _batched(trial)
    if not batched:
        return []
    if trial.api.kind == "metric" and size > 1:
        script, how = (
            _metric_in_two_updates(trial, size, batched),
            "with the last sample in an update of its own",
        )
    else:
        script, how = (
            _other_batch(trial, size, batched),
            f"with a batch of {size - 1 or 2}, not {size}",
        )
    # Training mode may use the statistics of the batch.
    values = not (
        trial.is_random or trial.case.call.get("training") or "stateful: True" in trial.traits
    )
    return trial.on_each(
        lambda backend: compare_twins(trial, backend, script, "batch", how, values=values)
    )
