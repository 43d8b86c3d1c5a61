"""Calls that must give the same result. These catch faults that all backends share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from kerasfuzz.corpus.calls import Call, with_call_changed
from kerasfuzz.corpus.data import array
from kerasfuzz.corpus.failure import OWN_STAGE
from kerasfuzz.corpus.script import Named, named
from kerasfuzz.corpus.training import LABELS_AND_WEIGHTS
from kerasfuzz.corpus.values import Tensor, Value, drop, is_mask, map_tensors, put, tensors
from kerasfuzz.fuzz.oracles.oracle import Oracle, Relations, Skip
from kerasfuzz.fuzz.oracles.relations import repeats
from kerasfuzz.fuzz.oracles.sides import Side, with_new_objects
from kerasfuzz.fuzz.oracles.trial import Trial


@dataclass(frozen=True)
class Equivalent:
    way: str
    call: Call
    # Statements that bring `actual`, and perhaps `expected`, into the same form.
    align: str = ""
    aligns_both: bool = False


def equivalence(
    property: str = "equivalent calls",
) -> Callable[[Callable[[Trial, Call], Equivalent | None]], Oracle]:
    """Make an oracle of a function from a call, with its tensors named, to an equivalent one."""

    def relations(make: Callable[[Trial, Call], Equivalent | None], trial: Trial) -> Relations:
        is_plain = trial.is_one_call and not trial.call.init.keys() & trial.api.set_up
        if not (is_plain and trial.answering) or trial.program.model_steps:
            return
        program = trial.writer().program
        if not (other := make(trial, Call.at(program, program.calls[0], trial.catalog))):
            return
        if trial.is_random:
            yield Skip("it draws random numbers")
            return
        writer = trial.built()
        writer.run("expected", stage="call" if other.aligns_both else "expected")
        changed = with_call_changed(program, program.calls[0], other.call)
        with_new_objects(writer, changed).run("actual")
        if other.align:
            writer.add(OWN_STAGE, other.align)
        relation = repeats(trial, script := writer.script(), other.way, must_run=False)
        yield replace(relation, equals=Side(script, "expected")) if other.aligns_both else relation

    return lambda make: Oracle(partial(relations, make), property)


def _derived(tensor: Tensor, template: str, shape: tuple[int, ...] | None = None) -> Named:
    assert isinstance(tensor, Named)
    changed = tensor if shape is None else replace(tensor, shape=shape, static=None)
    return named(changed, template.format(tensor.code))


def _moved(tensor: Tensor, source: int, destination: int) -> Named:
    sizes = list(tensor.shape)
    sizes.insert(destination % tensor.rank, sizes.pop(source))
    return _derived(tensor, f"keras.ops.moveaxis({{}}, {source}, {destination})", tuple(sizes))


def _output_shape(trial: Trial) -> tuple[int | None, ...] | None:
    leaves = trial.outputs
    return leaves[0].shape if len(leaves) == 1 and not leaves[0].path else None


@equivalence()
def axis_from_the_other_end(trial: Trial, call: Call) -> Equivalent | None:
    c, other = trial.context, call
    first = tensors(next(iter(call.args.values()), None))
    ranks = {x.rank for address, x in first.items() if "keras_mask" not in address}
    # One number names other axes in tensors of other ranks.
    names = [name for name in call.init if name.endswith(("axis", "axes")) and len(ranks) == 1]
    undeclared = {name: max(ranks) for name in names}
    for name, rank in (undeclared | c.axis_ranks).items():
        value: Value = call.arguments.get(name)
        axes = value if isinstance(value, list | tuple) else [value]
        if all(type(axis) is int for axis in axes):
            flipped = [axis + rank if axis < 0 else axis - rank for axis in axes]
            other = other.giving(name, flipped[0] if type(value) is int else type(axes)(flipped))
    is_sound = other is not call and trial.target.label(other) == trial.target.label(trial.call)
    return Equivalent("when the axis is counted from the other end", other) if is_sound else None


@equivalence()
def axis_moved_last(trial: Trial, call: Call) -> Equivalent | None:
    c, shape = trial.context, _output_shape(trial)
    if list(c.axis_ranks) != ["axis"] or type(c.axis) is not int or shape is None:
        return None
    rank, inputs = c.axis_ranks["axis"], tensors(call.args)
    axis = c.axis % rank
    others = [at for at, x in inputs.items() if x.rank != rank]
    are_labels = len(others) < len(inputs) and all(at[0] in LABELS_AND_WEIGHTS for at in others)
    # A list of quantiles, say, gives the result an axis of its own.
    has_layout = "sample_weight" in call.args or any(x.keras_mask for x in inputs.values())
    has_layout |= any(isinstance(x, list | tuple) and not tensors(x) for x in call.args.values())
    must_stay = axis == rank - 1 or (axis == 0 and trial.api.kind == "layer")
    if must_stay or has_layout or not are_labels or len(shape) not in (0, rank - 1, rank):
        return None
    args = map_tensors(call.args, lambda _, x: _moved(x, axis, -1) if x.rank == rank else x)
    align = f"actual = keras.ops.moveaxis(actual, -1, {axis})" if len(shape) == rank else ""
    other = replace(call, args=args).giving("axis", -1)
    return Equivalent("when the axis is moved to the end", other, align)


def _spatial_rank(trial: Trial) -> int:
    """Return what the declaration or else the API's name says, or 0 if neither does."""
    run = trial.context.sizes.get("S")
    in_name = re.search(r"[123](?=[dD])", trial.api.short_name)
    return len(run) if isinstance(run, tuple) and run else int(in_name[0]) if in_name else 0


def _channel_axis(trial: Trial, rank: int) -> int:
    """Where the batch is optional, only the declaration knows whether there is one."""
    if isinstance(batch := trial.context.sizes.get("B"), tuple):
        return len(batch)
    return rank - 1 - (_spatial_rank(trial) or min(2, rank - 2))


@equivalence()
def channels_moved_last(trial: Trial, call: Call) -> Equivalent | None:
    if "data_format" not in trial.api.parameters or not trial.context.channels_first:
        return None
    (name, image), shape = next(iter(call.args.items())), _output_shape(trial)
    others = [at for at in tensors(call.args) if at != (name,) and "kernel" not in str(at[0])]
    if not isinstance(image, Tensor) or shape is None or others or image.rank < 3:
        return None
    channels = _channel_axis(trial, image.rank)
    if len(shape) not in (2, image.rank) or (image.rank == 3 and not _spatial_rank(trial)):
        return None
    other = call.giving("data_format", "channels_last").giving(name, _moved(image, channels, -1))
    align = f"actual = keras.ops.moveaxis(actual, -1, {channels})" if len(shape) > 2 else ""
    return Equivalent("in the other data format", other, align)


@equivalence("masks")
def all_true_mask_dropped(trial: Trial, call: Call) -> Equivalent | None:
    found = tensors(call).items()
    masks = {at: x for at, x in found if at[0] == "args" and is_mask(at) and x.dtype == "bool"}
    is_carried = any("keras_mask" in address for address in masks)
    for address, mask in masks.items():
        # A given mask takes the place of a carried one, which dropping it would bring back.
        if array(mask).all() and ("keras_mask" in address or not is_carried):
            other = drop(call, address)
            if "keras_mask" in address:  # The first call has left the mask on the tensor itself.
                copied = _derived(tensors(other)[address[:-1]], "keras.ops.copy({})")
                other = put(other, address[:-1], copied)
            return Equivalent("when an all-true mask is left out", other)
    return None


@equivalence("masks")
def broadcast_mask_expanded(trial: Trial, call: Call) -> Equivalent | None:
    first, mask = next(iter(call.args.values()), None), call.args.get("mask")
    if not isinstance(first, Tensor) or not isinstance(mask, Tensor) or mask.rank > first.rank:
        return None
    full = first.shape[: mask.rank]
    broadcasts = all(size in (1, n) for size, n in zip(mask.shape, full, strict=True))
    if mask.shape == full or not broadcasts:
        return None
    # Which axes the mask stands for is the declaration's to say.
    valid = [
        shape
        for shape in dict.fromkeys((full, first.shape))
        if trial.target.label(trial.call.giving("mask", Tensor(shape, "bool"))).validity == "valid"
    ]
    if valid != [full]:
        return None
    expanded = _derived(mask, f"keras.ops.broadcast_to({{}}, {full})", full)
    return Equivalent("when the mask is broadcast by hand", put(call, ("args", "mask"), expanded))


@equivalence("masks")
def masked_values_changed(trial: Trial, call: Call) -> Equivalent | None:
    name = "y_pred" if "y_pred" in call.args else next(iter(call.args), "")
    x, shape = call.args.get(name), _output_shape(trial)
    takes_one = "mask" in trial.api.parameters and trial.api.section_of("mask") == "args"
    consumes = trial.api.kind in ("loss", "metric") or takes_one
    if not consumes or not isinstance(x, Named) or not x.is_float or shape is None:
        return None
    mask = call.args.get("mask") or x.keras_mask
    if not isinstance(mask, Named) or mask.dtype != "bool":
        return None
    if mask.shape not in (x.shape, x.shape[:-1]):
        return None
    where = mask.code if mask.rank == x.rank else f"{mask.code}[..., None]"
    changed = _derived(x, f"keras.ops.where({where}, {{0}}, keras.ops.flip({{0}}, -1) / 2)")
    align = ""
    if len(shape) == x.rank:  # What stands at the masked positions is unspecified.
        if shape[: mask.rank] != mask.shape or call.init.get("go_backwards"):
            return None
        align = f"actual, expected = (keras.ops.where({where}, y, 0) for y in (actual, expected))"
    return Equivalent("when masked values change", call.giving(name, changed), align, bool(align))
