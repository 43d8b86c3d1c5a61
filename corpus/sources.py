"""The forms in which `fit`, `evaluate` and `predict` take their data, as Python."""

from types import NoneType

from kerasfuzz.corpus.script import Code, Named, expression
from kerasfuzz.corpus.values import Arguments, Value, find, map_each

# An import, and the expression that makes the matrix `{}` sparse or ragged.
NOT_DENSE = {
    "scipy": ("import scipy.sparse", "scipy.sparse.csr_matrix({})"),
    "tf.sparse": ("import tensorflow as tf", "tf.sparse.from_dense({})"),
    "tf.ragged": ("import tensorflow as tf", "tf.RaggedTensor.from_tensor({})"),
}
# These give a batch at a time, so their batches can differ in length.
ITERATED = ("generator", "PyDataset", "DataLoader")
SOURCES = ("arrays", "tf.data", *ITERATED, *NOT_DENSE)
DEFAULT_BATCH_SIZE = 32
# The arguments that a dataset holds, in the order of its tuples.
DATA = ("x", "y", "sample_weight")

_BATCHES = """\
batches = [
    keras.tree.map_structure(lambda a: {spared}a[i : i + {size}], {data})
    for i in range(0, len({first}), {size})
]"""
_CUT = """\
batches = [(b[0][:, : {lengths}[i % {count}]], *b[1:]) for i, b in enumerate(batches)]"""
_PY_DATASET = """\
class Batches(keras.utils.PyDataset):
    def __len__(self):
        return len(batches)

    def __getitem__(self, index):
        return batches[index]"""


def _with_tuples(value: Value) -> Value:
    """To tf.data, a list is one tensor."""
    return tuple(value) if isinstance(value, list) else value


def fed(args: Arguments) -> tuple[list[str], Arguments]:
    """Return the statements that put the data into `args["source"]`, and the call's arguments."""
    source, lengths = args["source"], args.get("lengths")
    args = {name: x for name, x in args.items() if name not in ("source", "lengths")}
    data = tuple(args[name] for name in DATA if args.get(name) is not None)
    names = list(dict.fromkeys(x.code for x in find(Named, data).values()))
    lines = [f"{name} = keras.ops.convert_to_numpy({name})" for name in names]
    if source == "arrays" or not names:
        return lines, args
    if source in NOT_DENSE:
        importing, form = NOT_DENSE[source]
        other = map_each(Named, args["x"], lambda _, x: Code(form.format(x.code)))
        return [importing, *lines], args | {"x": other}
    if "validation_data" in args and "batch_size" in args:  # That is its default too.
        args = {"validation_batch_size": args["batch_size"]} | args
    size = expression(args.pop("batch_size", None) or DEFAULT_BATCH_SIZE)
    args = {name: value for name, value in args.items() if name not in DATA}
    if source == "tf.data":
        data = tuple(map(_with_tuples, data))
        dataset = f"tf.data.Dataset.from_tensor_slices({expression(data)}).batch({size})"
        return ["import tensorflow as tf", *lines], {"x": Code(dataset)} | args
    spared = "a if a is None else " if find(NoneType, data) else ""  # For an optional input.
    lines.append(_BATCHES.format(spared=spared, size=size, data=expression(data), first=names[0]))
    if lengths and isinstance(lengths, list):
        lines.append(_CUT.format(lengths=expression(lengths), count=len(lengths)))
    if source == "PyDataset":
        return [*lines, _PY_DATASET], {"x": Code("Batches()")} | args
    if source == "DataLoader":
        dataset = "torch.utils.data.DataLoader(batches, batch_size=None)"
        return ["import torch", *lines], {"x": Code(dataset)} | args
    if args.get("epochs", 1) == 1:
        return lines, {"x": Code("(batch for batch in batches)")} | args
    # A generator cannot be rewound, so it holds every epoch.
    repeated = f"(batch for batch in batches * {expression(args['epochs'])})"
    return lines, {"x": Code(repeated), "steps_per_epoch": Code("len(batches)")} | args
