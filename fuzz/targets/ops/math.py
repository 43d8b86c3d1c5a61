"""Special functions, segment reductions, top-k and Fourier transforms."""

import numpy as np

from kerasfuzz.corpus.data import Array, array
from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration import (
    FLOAT,
    NUMBER,
    Axis,
    Context,
    Data,
    Domain,
    Either,
    Family,
    Indices,
    Int,
    Many,
    Numbers,
    OneOf,
    Range,
    Structured,
    T,
    When,
)
from kerasfuzz.fuzz.targets.differences import UNDIFFERENTIATED, shaped_by_its_data
from kerasfuzz.fuzz.targets.ops.activations import X

ops = Family("keras.ops")

INDEX = ("int32", "int64")
FLOAT32 = ("float32",)
POSITIVE = Range(0.01, 50)

ops("erf erfc", x=X)
ops("erfinv", x=Data(values=Range(-0.99, 0.99)))
ops("rsqrt", x=Data(values=POSITIVE))
ops("lgamma", x=Data(values=Range(-50, 50)))
ops("gammainc", x1=Data(values=POSITIVE), x2=Data(fits="x1", values=Range(0, 50)))
ops("logsumexp", x=X, axis=Axis(many=True, none=True))
ops("cdist", x=Data("*B Tx D"), y=Data("*B? Ty D", "Ty D"))
ops("view_as_complex", x=Data("*S 2", dtypes=FLOAT32))
ops("view_as_real", x=Data("*S", dtypes=["complex64"]))

ops("top_k", x=Data("*B N", dtypes=NUMBER), k=Int(1, lambda c: c.N, "unknown", "invalid"))
ops(
    "in_top_k",
    predictions=Data("B *S C", rank=(2, 4)),
    targets=Data("B *S", dtypes=INDEX, values=Indices(lambda c: c.C)),
    k=Int(1, lambda c: c.C, "unknown", "unknown"),
)


def _segment_ids(rng: np.random.Generator, shape: Shape, c: Context) -> Array:
    ids = rng.integers(0, c.num_segments or 3, shape)
    return np.sort(ids, axis=None).reshape(shape) if c.sorted else ids


def _are_segment_ids(ids: Array, c: Context) -> bool:
    is_ordered = not c.sorted or (np.diff(ids.ravel()) >= 0).all()
    return bool(is_ordered and ids.min() >= 0 and ids.max() < (c.num_segments or 100))


def _has_empty_segment(c: Context) -> bool:
    ids = array(c.segment_ids)
    return bool(len(np.unique(ids)) < (c.num_segments or ids.max() + 1))


SEGMENT_IDS = Structured(_segment_ids, _are_segment_ids)
SEGMENTS = {
    "data": Data("T *S", dtypes=(*FLOAT, "int32")),
    "num_segments": Int(1, 4, below="unknown").given(0.6),
    "segment_ids": Data(*["T"] * 7, "T *S", dtypes=INDEX, values=SEGMENT_IDS),
}
ops("segment_sum", **SEGMENTS)
ops("segment_max segment_min", unsure={"empty segment": _has_empty_segment}, **SEGMENTS)
ops("segment_prod", **SEGMENTS | {"segment_ids": Data("T", dtypes=INDEX, values=SEGMENT_IDS)})


def _complex(pattern: str) -> Domain:
    """The real and the imaginary part."""
    return Many(T(pattern, dtypes=FLOAT32, largest=7), 2)


SIGNAL = Data("*B T", rank=(1, 4), dtypes=FLOAT32, largest=16)

ops("fft", x=_complex("*B N"))
ops("fft2 ifft2", x=_complex("*B M N"))
ops("rfft", x=SIGNAL, fft_length=Int(1, 12).given(0.6))
ops(
    "irfft",
    x=_complex("*B T"),
    fft_length=Int(1, 12).given(0.6),
    unsure={"empty output": lambda c: c.T == 1 and c.fft_length is None},
)
ops(
    "extract_sequences",
    x=Data("*B T", dtypes=NUMBER, largest=12),
    sequence_length=Int(1, lambda c: c.T, above="unknown"),
    sequence_stride=Int(1, 4),
)

FRAMES = {
    "sequence_length": Int(2, 6, below="unknown"),
    "fft_length": Int(lambda c: c.sequence_length, lambda c: c.sequence_length + 3),
    "window": Either(
        OneOf("hann", "hamming", None, wrong=["hanning"]),
        Data("sequence_length", dtypes=FLOAT32, values=Range(0.1, 1)),
    ).given(0.6),
}


def _has_uncovered_samples(c: Context) -> bool:
    """Where no window has any weight, the signal cannot be recovered."""
    reach = c.sequence_length - (c.window == "hann")
    return bool(c.sequence_stride > reach // 2 if c.center else reach < c.fft_length)


def _restored_length(c: Context) -> int:
    return int(c.sequence_stride * (c.T - 1) + (c.fft_length % 2 if c.center else c.fft_length))


ops(
    "stft",
    x=SIGNAL,
    sequence_stride=Int(1, 4),
    unsure={
        "short signal": lambda c: (
            c.x.shape[-1] < (c.fft_length // 2 + 1 if c.center else c.fft_length)
        )
    },
    **FRAMES,
)
ops(
    "istft",
    x=When(lambda c: _complex(f"*B T {c.fft_length // 2 + 1}")),
    sequence_stride=Int(1, lambda c: min(3, c.sequence_length), above="unknown"),
    length=Int(1, _restored_length, "unknown", "unknown"),
    unsure={
        "samples outside every window": _has_uncovered_samples,
        "empty output": lambda c: _restored_length(c) == 0,
    },
    **FRAMES,
)


def chosen_values(y: Numbers, x: Numbers, sorted: bool, is_stable: bool = False) -> Numbers:
    indices = y[1] if sorted else np.sort(y[1])
    chosen = indices if is_stable else np.sort(np.take_along_axis(x, y[1], -1))
    return [y[0] if sorted else np.sort(y[0]), chosen]


for name in ("erf", "erfc", "erfinv", "logsumexp", "gammainc"):
    ops.note(name, reference=f"scipy.special.{name}")
ops.note("top_k", invariant=chosen_values)
ops.note("gammainc", UNDIFFERENTIATED)
ops.note(
    "segment_sum segment_max segment_min segment_prod",
    shaped_by_its_data(unless_given="num_segments"),
)
