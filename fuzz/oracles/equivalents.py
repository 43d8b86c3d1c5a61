"""Calls that must give the same result. These catch faults that all backends share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from kerasfuzz.corpus.calls import Call, with_call_changed
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import OWN_STAGE, Failure
from kerasfuzz.corpus.script import Named, named
from kerasfuzz.corpus.values import Tensor, drop, map_tensors, put, tensors
from kerasfuzz.fuzz.oracles.trial import Trial
from kerasfuzz.fuzz.oracles.twins import compare_twins, with_expected

# These lack the axis that is moved, so they stay as they are.
_PER_SAMPLE = ("y_true", "target", "sample_weight")


@dataclass(frozen=True)
class Equivalent:
    # Completes "the result ...".
    how: str
    call: Call
    # Statements that bring `actual`, and perhaps `expected`, into the same form.
    align: str = ""


def _derived(tensor: Tensor, template: str, shape: tuple[int, ...] | None = None) -> Named:
    assert isinstance(tensor, Named)
    changed = tensor if shape is None else replace(tensor, shape=shape, static=None)
    return named(changed, template.format(tensor.code))


def _moved(tensor: Tensor, source: int, destination: int) -> Named:
    sizes = list(tensor.shape)
    sizes.insert(destination % tensor.rank, sizes.pop(source))
    return _derived(tensor, f"keras.ops.moveaxis({{}}, {source}, {destination})", tuple(sizes))


def _with(trial: Trial, call: Call, name: str, value: object) -> Call:
    return put(call, (trial.api.section_of(name), name), value)


def _output_shape(trial: Trial) -> tuple[int | None, ...] | None:
    leaves = trial.result(trial.sound[0])
    return leaves[0].shape if len(leaves) == 1 and not leaves[0].path else None


def axis_from_the_other_end(trial: Trial, call: Call) -> Equivalent | None:
    c, twin = trial.target.context(trial.call), call
    first = tensors(next(iter(call.args.values()), None))
    ranks = {x.rank for address, x in first.items() if "keras_mask" not in address}
    # One number names other axes in tensors of other ranks.
    names = [name for name in call.init if name.endswith(("axis", "axes")) and len(ranks) == 1]
    undeclared = {name: max(ranks) for name in names}
    for name, rank in (undeclared | c.axis_ranks).items():
        if (
            name in trial.api.parameters
            and (value := c[name]) is not None
            and name in call.arguments
        ):
            axes = value if isinstance(value, list | tuple) else [value]
            if all(type(axis) is int for axis in axes):
                other = [axis + rank if axis < 0 else axis - rank for axis in axes]
                twin = _with(
                    trial, twin, name, other[0] if type(value) is int else type(value)(other)
                )
    is_sound = twin is not call and trial.target.label(twin) == trial.target.label(trial.call)
    return Equivalent("with each axis counted from the other end", twin) if is_sound else None


def axis_moved_last(trial: Trial, call: Call) -> Equivalent | None:
    c, shape = trial.target.context(trial.call), _output_shape(trial)
    if list(c.axis_ranks) != ["axis"] or type(c.axis) is not int or shape is None:
        return None
    rank, inputs = c.axis_ranks["axis"], tensors(call.args)
    axis = c.axis % rank
    others = [at for at, x in inputs.items() if x.rank != rank]
    if (
        axis == rank - 1
        or len(others) == len(inputs)
        or any(at[0] not in _PER_SAMPLE for at in others)
    ):
        return None
    # A list of quantiles, say, gives the result an axis of its own.
    has_layout = "sample_weight" in call.args or any(x.keras_mask for x in inputs.values())
    has_layout |= any(isinstance(x, list | tuple) and not tensors(x) for x in call.args.values())
    if (
        has_layout
        or len(shape) not in (0, rank - 1, rank)
        or (axis == 0 and trial.api.kind == "layer")
    ):
        return None
    args = map_tensors(call.args, lambda _, x: _moved(x, axis, -1) if x.rank == rank else x)
    align = f"actual = keras.ops.moveaxis(actual, -1, {axis})" if len(shape) == rank else ""
    twin = _with(trial, replace(call, args=args), "axis", -1)
    return Equivalent("with the axis moved to the end", twin, align)


def _spatial_rank(trial: Trial) -> int:
    """Return what the declaration or else the API's name says, or 0 if neither does."""
    run = trial.target.context(trial.call).sizes.get("S")
    in_name = re.search(r"[123](?=[dD])", trial.api.short_name)
    return len(run) if isinstance(run, tuple) and run else int(in_name[0]) if in_name else 0


def _channel_axis(trial: Trial, rank: int) -> int:
    """Where the batch is optional, only the declaration knows whether there is one."""
    if isinstance(batch := trial.target.context(trial.call).sizes.get("B"), tuple):
        return len(batch)
    return rank - 1 - (_spatial_rank(trial) or min(2, rank - 2))


def channels_moved_last(trial: Trial, call: Call) -> Equivalent | None:
    if (
        "data_format" not in trial.api.parameters
        or not trial.target.context(trial.call).channels_first
    ):
        return None
    (name, image), shape = next(iter(call.args.items())), _output_shape(trial)
    others = [at for at in tensors(call.args) if at != (name,) and "kernel" not in str(at[0])]
    if not isinstance(image, Tensor) or shape is None or others or image.rank < 3:
        return None
    channels = _channel_axis(trial, image.rank)
    if len(shape) not in (2, image.rank) or (image.rank == 3 and not _spatial_rank(trial)):
        return None
    twin = put(
        _with(trial, call, "data_format", "channels_last"),
        ("args", name),
        _moved(image, channels, -1),
    )
    align = f"actual = keras.ops.moveaxis(actual, -1, {channels})" if len(shape) > 2 else ""
    return Equivalent("with the channels moved to the end", twin, align)


def _masks(call: Call) -> dict[tuple[str | int, ...], Tensor]:
    found = tensors(call).items()
    return {
        at: x
        for at, x in found
        if at[0] == "args" and str(at[-1]).endswith("mask") and x.dtype == "bool"
    }


def all_true_mask_dropped(trial: Trial, call: Call) -> Equivalent | None:
    masks = _masks(call)
    is_carried = any("keras_mask" in address for address in masks)
    for address, mask in masks.items():
        # A given mask takes the place of a carried one, which dropping it would bring back.
        if array(mask).all() and ("keras_mask" in address or not is_carried):
            twin = drop(call, address)
            if "keras_mask" in address:  # The first call has left the mask on the tensor itself.
                twin = put(
                    twin, address[:-1], _derived(tensors(twin)[address[:-1]], "keras.ops.copy({})")
                )
            return Equivalent("without the mask, which is all true", twin)
    return None


def broadcast_mask_expanded(trial: Trial, call: Call) -> Equivalent | None:
    first, mask = next(iter(call.args.values()), None), call.args.get("mask")
    if not isinstance(first, Tensor) or not isinstance(mask, Tensor) or mask.rank > first.rank:
        return None
    full = first.shape[: mask.rank]
    if mask.shape == full or any(
        size not in (1, n) for size, n in zip(mask.shape, full, strict=True)
    ):
        return None
    # Which axes the mask stands for is the declaration's to say.
    if (
        trial.target.label(put(trial.call, ("args", "mask"), Tensor(full, "bool"))).validity
        != "valid"
    ):
        return None
    if (
        mask.rank < first.rank
        and trial.target.label(
            put(trial.call, ("args", "mask"), Tensor(first.shape, "bool"))
        ).validity
        == "valid"
    ):
        return None
    expanded = _derived(mask, f"keras.ops.broadcast_to({{}}, {full})", full)
    return Equivalent(
        "with the mask expanded to its full shape", put(call, ("args", "mask"), expanded)
    )


def masked_values_changed(trial: Trial, call: Call) -> Equivalent | None:
    name = "y_pred" if "y_pred" in call.args else next(iter(call.args), "")
    x, shape = call.args.get(name), _output_shape(trial)
    consumes = trial.api.kind in ("loss", "metric") or "mask" in trial.api.parameters
    if not consumes or not isinstance(x, Named) or not x.is_float or shape is None:
        return None
    mask = call.args.get("mask") or x.keras_mask
    if (
        not isinstance(mask, Named)
        or mask.shape not in (x.shape, x.shape[:-1])
        or mask.dtype != "bool"
    ):
        return None
    where = mask.code if mask.rank == x.rank else f"{mask.code}[..., None]"
    changed = _derived(x, f"keras.ops.where({where}, {{0}}, keras.ops.flip({{0}}, -1) / 2)")
    align = ""
    if len(shape) == x.rank:  # What stands at the masked positions is unspecified.
        if shape[: mask.rank] != mask.shape or call.init.get("go_backwards"):
            return None
        align = f"actual, expected = (keras.ops.where({where}, y, 0) for y in (actual, expected))"
    return Equivalent(
        "with other values at the masked positions", put(call, ("args", name), changed), align
    )


def equivalence(
    make: Callable[[Trial, Call], Equivalent | None],
) -> Callable[[Trial], list[Failure]]:
    """Turn a function that makes an equivalent call into an oracle of the same name."""

    def oracle(trial: Trial) -> list[Failure]:
        is_plain = trial.is_one_call and not trial.call.init.keys() & trial.api.set_up
        if not is_plain or trial.program.model_steps or trial.is_random or not trial.sound:
            return []
        writer = with_expected(trial)
        step = writer.program.calls[0]
        if not (twin := make(trial, Call.at(writer.program, step, trial.catalog))):
            return []
        if "expected" in twin.align:
            writer.statements[-1] = replace(writer.statements[-1], stage="call")
        other = writer.over(with_call_changed(writer.program, step, twin.call), "twin")
        other.construct()
        other.build()
        other.run("actual")
        if twin.align:
            writer.add(OWN_STAGE, twin.align)
        script = writer.script()
        return trial.on_each(
            lambda backend: compare_twins(
                trial, backend, script, "wrong-value", twin.how, must_run=False
            )
        )

    oracle.__name__ = make.__name__
    return oracle


EQUIVALENCES = [
    equivalence(make)
    for make in (
        axis_from_the_other_end,
        axis_moved_last,
        channels_moved_last,
        all_true_mask_dropped,
        broadcast_mask_expanded,
        masked_values_changed,
    )
]
