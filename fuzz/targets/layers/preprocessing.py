"""Preprocessing layers for numbers and audio, and the pipeline that chains layers."""

import numpy as np

from kerasfuzz.corpus.values import Shape
from kerasfuzz.fuzz.declaration import (
    BOOL,
    NUMBER,
    Axis,
    Context,
    Domain,
    Either,
    Family,
    Instance,
    Int,
    Many,
    OneOf,
    Range,
    Real,
    Seq,
    Structured,
    T,
    Unsure,
    When,
)

layers = Family("keras.layers")

layers(
    "Rescaling",
    inputs=T("B *S", "B *S", "", dtypes=NUMBER, masked=True),
    scale=Either(Real(-2.0, 2.0), OneOf(2, 1 / 255)),
    offset=Either(Real(-2.0, 2.0), OneOf(-1)),
)


def _kept_shape(c: Context) -> Shape:
    axes = c.axis if isinstance(c.axis, list | tuple) else [] if c.axis is None else [c.axis]
    return tuple(c.inputs.shape[axis] for axis in sorted(axis % c.inputs.rank for axis in axes))


def _statistic(shape: Shape, number: Domain) -> Domain:
    return Seq(_statistic(shape[1:], number), shape[0], list) if shape else number


def _mean(c: Context) -> Domain:
    shape = _kept_shape(c)
    shapes = [shape[start:] for start in range(len(shape) + 1)]
    return OneOf(None) if c.adapt else Either(*(_statistic(x, Real(-2.0, 2.0)) for x in shapes))


def _variance(c: Context) -> Domain:
    if c.mean is None:
        return OneOf(None, wrong=[1.0])
    return _statistic(np.shape(c.mean), Real(0.1, 4.0))


SPREAD = Structured(
    lambda rng, shape, c: rng.normal(1, 2, shape), lambda x, c: x.std(0).min() > 0.05
)

layers(
    "Normalization",
    inputs=T("B *D", dtypes=NUMBER, masked=True, largest=4),
    axis=Axis("inputs", first=1, many=True, none=True),
    adapt=T("4 *D", values=SPREAD, mixed=True),
    mean=When(_mean, chance=0.8),
    variance=When(_variance, chance=0.05, needed=lambda c: c.mean is not None),
    unsure={"statistics along the batch": lambda c: c.inputs.rank == 1 and c.axis is not None},
)

layers(
    "MelSpectrogram",
    inputs=T("B T", "B T", "T", dtypes=("float32",), largest=24),
    fft_length=Int(2, lambda c: min(c.T, 16), below="unknown").given(1),
    sequence_length=Int(2, lambda c: c.fft_length, below="unknown", above="invalid"),
    sequence_stride=Int(1, 4).given(1),
    window=Either(
        OneOf("hann", "hamming", None, wrong=["hanning2"]),
        T(lambda c: [c.sequence_length or c.fft_length], dtypes=("float32",), values=Range(0, 1)),
    ),
    sampling_rate=OneOf(800, 1001),
    num_mel_bins=Int(1, 6).given(0.9),
    min_freq=Real(0.0, 100.0),
    max_freq=Real(200.0, 400.0),
    top_db=Real(10.0, 100.0),
    mag_exp=OneOf(1, 1.0, 2.0, 3.0),
    min_power=Real(1e-6, 0.1),
    ref_power=Real(0.1, 4.0),
    unsure={"signal shorter than a frame": lambda c: c.fft_length > c.T},
)
layers(
    "STFTSpectrogram",
    inputs=T("B T @C", dtypes=("float32", "float16"), largest=9),
    mode=OneOf("log", "magnitude", "psd", "real", "imag", "angle", "stft", wrong=["phase"]).given(
        0.8
    ),
    frame_length=Int(1, lambda c: c.T).given(1),
    frame_step=Int(1, lambda c: c.frame_length, above="invalid"),
    fft_length=Int(lambda c: c.frame_length, 12),
    window=Either(
        OneOf("hann", "hamming", wrong=["hanning2"]),
        Seq(Real(0.1, 1.0), lambda c: c.frame_length, list),
    ),
    scaling=OneOf("density", "spectrum", None, wrong=["power"]),
    dtype=OneOf("float32", "float16", "mixed_float16").given(0.1),
    unsure={
        "signal shorter than a frame": lambda c: c.frame_length > c.T,
        # A Hann window is zero at both ends.
        "frame of under three samples": lambda c: c.frame_length < 3,
    },
)

STAGE = Either(
    Instance("keras.layers.Rescaling", scale=Real(0.1, 2.0), offset=Real(-1.0, 1.0)),
    Instance("keras.layers.Resizing", height=Int(1, 5), width=Int(1, 5).given(1)),
    Instance("keras.layers.RandomFlip", seed=Int(0, 9, below="unknown")),
    Instance("keras.layers.AutoContrast", value_range=OneOf((0, 1))),
    Instance("keras.layers.Dense", units=Int(1, 4)),
)

layers(
    "Pipeline",
    inputs=T("B *D", rank=4, values=Range(0, 1)),
    layers=Many(STAGE, (1, 3)),
    mask=Unsure(T(lambda c: c.inputs.shape[:-1], dtypes=BOOL)),
)
