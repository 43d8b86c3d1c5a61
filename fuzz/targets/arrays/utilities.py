"""The array functions of `keras.utils`."""

import numpy as np

from kerasfuzz.fuzz.declaration import (
    INT,
    AnyRank,
    Axis,
    Context,
    Either,
    Family,
    Indices,
    Int,
    Numbers,
    OneOf,
    Seq,
    When,
)
from kerasfuzz.fuzz.targets.arithmetic import divide_no_nan, is_clear_of

utils = Family("keras.utils")

_END = OneOf("pre", "post", "post", wrong=["same"]).given(0.5)
_MOST_CLASSES = 6


def _classes(c: Context) -> int:
    return int(c.num_classes or _MOST_CLASSES)


def _is_a_column(c: Context) -> bool:
    return not isinstance(c.x, list | tuple) and c.x.rank > 1 and c.x.shape[-1] == 1


utils("normalize", x=AnyRank(rank=(1, 4)), axis=Axis("x"), order=Int(1, 4, below="unknown"))
utils(
    "to_categorical",
    x=Either(
        AnyRank(rank=(1, 3), dtypes=INT, values=Indices(_classes)),
        Seq(Int(0, lambda c: _classes(c) - 1, "unknown", "unknown"), (1, 5), list),
    ),
    num_classes=Int(1, _MOST_CLASSES, below="unknown").given(0.7),
    unsure={"a last axis of 1": _is_a_column},
)
utils(
    "pad_sequences",
    sequences=Seq(Seq(Int(-3, 99, "unknown", "unknown"), (0, 5), list), (1, 4), list),
    maxlen=Int(1, 6, below="unknown").given(0.6),
    dtype=OneOf("int32", "int64", "int8", "float32", "float16"),
    padding=_END,
    truncating=_END,
    value=When(lambda c: OneOf(0, -1, 7.0, *([0.5] if "float" in c.dtype else []))),
)

utils.skip("img_to_array array_to_img", "it takes or gives a PIL image, which a case cannot hold")
utils.skip("PyDataset Sequence", "abstract base class")
utils.skip(
    "split_dataset timeseries_dataset_from_array", "it gives a dataset, which a case cannot read"
)
utils.skip("FeatureSpace", "its features are made by class methods, which a case cannot call")
utils.skip("set_random_seed", "it changes state that would outlast the case")


def normalize(x: Numbers, axis: int, order: int) -> Numbers:
    norm = np.linalg.norm(x, order, axis, keepdims=True)
    assert is_clear_of(norm, 0)
    return divide_no_nan(x, norm)


def to_categorical(x: Numbers, num_classes: int | None) -> Numbers:
    return np.eye(num_classes or int(np.max(x)) + 1)[np.array(x, int)]


def pad_sequences(
    sequences: Numbers, maxlen: int | None, padding: str, truncating: str, value: float
) -> Numbers:
    length = maxlen or max(map(len, sequences))
    kept = [s[-length:] if truncating == "pre" else s[:length] for s in sequences]
    parts = [([value] * (length - len(s)), list(s)) for s in kept]
    return np.array([pad + s if padding == "pre" else s + pad for pad, s in parts], float)


for function in (normalize, to_categorical, pad_sequences):
    utils.note(function.__name__, reference=function)
