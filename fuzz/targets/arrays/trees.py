"""`keras.tree`, which torch serves with another library than the other backends."""

import random

from kerasfuzz.corpus.values import Tensor, Value, children, map_tensors, tensors
from kerasfuzz.fuzz.declaration import Context, Custom, Domain, Family, Func, Numbers

tree = Family("keras.tree")

_DEEPEST = 3
_SIZE = 2


def _drawn(rng: random.Random, depth: int = _DEEPEST) -> Value:
    if not depth or (depth < _DEEPEST and rng.random() < 0.5):
        return Tensor((_SIZE,), values=tuple(float(rng.randint(1, 99)) for _ in range(_SIZE)))
    items = [_drawn(rng, depth - 1) for _ in range(rng.choice((0, 1, 2, 2, 3)))]
    # Keys come in no order, since Keras must sort them.
    keyed = dict(zip(rng.sample("abcd", len(items)), items, strict=True))
    return rng.choice((items, tuple(items), keyed))


def _skeleton(value: Value) -> object:
    if isinstance(value, Tensor):
        return value.shape, value.dtype
    return type(value), sorted((key, _skeleton(x)) for key, x in children(value).items())


def _is_a_structure(value: Value) -> bool:
    if isinstance(value, list | tuple | dict):
        return all(map(_is_a_structure, children(value).values()))
    return isinstance(value, Tensor) and value.dtype == "float32" and value.size > 0


def _structure(rng: random.Random, c: Context) -> Value:
    return next(each for each in iter(lambda: _drawn(rng), None) if tensors(each))


def _leaves(rng: random.Random, c: Context) -> Value:
    return [_drawn(rng, 0) for _ in tensors(c.structure)]


def _alike(rng: random.Random, c: Context) -> Value:
    first = _structure(rng, c)
    return [first, map_tensors(first, lambda _, x: _drawn(rng, 0))]


def _are_alike(pair: Value, c: Context) -> bool | None:
    is_a_pair = len(pair) == 2 and _is_a_structure(pair) and bool(tensors(pair))
    return (is_a_pair and _skeleton(pair[0]) == _skeleton(pair[1])) or None


STRUCTURE: Domain = Custom(_structure, lambda x, c: bool(_is_a_structure(x) and tensors(x)) or None)

tree("flatten is_nested lists_to_tuples", structure=STRUCTURE)
tree(
    "pack_sequence_as",
    structure=STRUCTURE,
    flat_sequence=Custom(
        _leaves,
        lambda x, c: (
            (list(tensors(x).values()) == x and len(x) == len(tensors(c.structure))) or None
        ),
    ),
)
tree(
    "map_structure",
    func=Func("keras.ops.subtract", "keras.ops.maximum"),
    structures=Custom(_alike, _are_alike).given(1),
    unsure={"nothing to map": lambda c: not c.structures},
)
tree.skip("assert_same_paths assert_same_structure", "it gives nothing to compare")
tree.skip("flatten_with_path", "its paths are no numbers, so a case cannot compare them")
tree.skip("traverse map_shape_structure map_structure_up_to", "it takes a function of containers")
tree.skip("MAP_TO_NONE", "a marker for `traverse`")


def flatten(structure: Numbers) -> Numbers:
    if isinstance(structure, dict):
        structure = [structure[key] for key in sorted(structure)]
    if not isinstance(structure, list | tuple):
        return [structure]
    return [leaf for each in structure for leaf in flatten(each)]


tree.note("flatten", reference=flatten)
