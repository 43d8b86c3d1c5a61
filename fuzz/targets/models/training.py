"""`compile`, and the entry points that take data."""

import math

from kerasfuzz.corpus.sources import DEFAULT_BATCH_SIZE
from kerasfuzz.corpus.values import Object, Tensor, tensors
from kerasfuzz.fuzz.declaration import (
    FLAG,
    Anything,
    Context,
    Custom,
    Family,
    Int,
    OneOf,
    Real,
    Seq,
)
from kerasfuzz.fuzz.targets.models.data import Samples

model = Family("keras.Model")

# These take any labels of the output's shape. The other losses and metrics train in format 1.
LOSSES = [
    Object(f"keras.losses.{name}")
    for name in ("MeanSquaredError", "MeanSquaredError", "MeanAbsoluteError", "Huber", "LogCosh")
]
CLASSIFYING_LOSS = Object("keras.losses.SparseCategoricalCrossentropy", {"from_logits": True})
METRICS = ["mae", Object("keras.metrics.RootMeanSquaredError")]

# A DataLoader brings torch into another backend's process, which takes seconds.
_SOURCE = OneOf(*["arrays", "generator", "PyDataset", "tf.data"] * 2, "DataLoader").given(0.5)
_BATCH_SIZE = Int(1, lambda c: c.B).given(0.85)
_SAMPLE_WEIGHT = Custom(
    lambda rng, c: Tensor((c.B,), fill=rng.choice((None, None, "some_zeros"))),
    lambda value, c: value.shape == (c.B,) or None,
).given(0.25)


def _batches(c: Context, samples: int | None = None) -> int:
    return math.ceil((samples or c.B) / (c.batch_size or DEFAULT_BATCH_SIZE))


def _training_samples(c: Context) -> int:
    return int(c.B * (1 - (c.validation_split or 0)))


def _is_validated(c: Context) -> bool:
    return bool(c.validation_split or c.validation_data)


def _is_a_dataset(c: Context) -> bool:
    return c.source not in (None, "arrays")


# Their shapes must fit the model's outputs, which only the whole program knows.
model(
    "compile",
    optimizer=Anything(),
    loss=Anything(),
    loss_weights=Anything(),
    metrics=Anything(),
    weighted_metrics=Anything(),
    # Eager JAX compiles each primitive, and torch.compile takes seconds.
    run_eagerly=FLAG.given(0.08),
    jit_compile=OneOf(True, False, False, "auto").given(0.15),
    steps_per_execution=Int(1, 4).given(0.3),
    auto_scale_loss=FLAG.given(0.1),
    unsure={"eager and compiled": lambda c: c.run_eagerly and c.jit_compile is True},
)
model("call stateless_call", inputs=Samples(), training=FLAG)
model("predict_on_batch", x=Samples())
_STEPS = Int(1, _batches, above="unknown").given(0.12)
model("predict", x=Samples(), batch_size=_BATCH_SIZE, steps=_STEPS, source=_SOURCE)

_LABELLED = {"x": Samples(), "y": Samples(), "sample_weight": _SAMPLE_WEIGHT}
_ONE_WEIGHTING = {"one kind of weights": lambda c: not (c.class_weight and c.sample_weight)}
_CLASS_WEIGHT = Seq(Real(0.0, 3.0), (2, 5), list).given(0)
model("test_on_batch", **_LABELLED)
model("evaluate", **_LABELLED, batch_size=_BATCH_SIZE, steps=_STEPS, source=_SOURCE)
model("train_on_batch", **_LABELLED, class_weight=_CLASS_WEIGHT, rules=_ONE_WEIGHTING)
model(
    "fit",
    **_LABELLED,
    batch_size=_BATCH_SIZE,
    epochs=Int(1, 3, below="unknown").given(0.6),
    initial_epoch=Int(0, lambda c: (c.epochs or 1) - 1, above="unknown").given(0.08),
    class_weight=_CLASS_WEIGHT,
    callbacks=Anything(),
    source=_SOURCE,
    validation_split=Real(0.2, 0.6).given(0.2),
    validation_data=Custom(
        lambda rng, c: (c.x, c.y),
        lambda value, c: (
            (type(value) is tuple and len(value) == 2 and bool(tensors(value))) or None
        ),
    ).given(0.15),
    validation_batch_size=Int(1, 4).given(0.08),
    validation_steps=OneOf(1).given(0.06),
    validation_freq=Int(1, 2).given(0.08),
    steps_per_epoch=Int(1, lambda c: _batches(c, _training_samples(c)), above="unknown").given(
        0.12
    ),
    rules=_ONE_WEIGHTING
    | {
        "only arrays are split": lambda c: not (c.validation_split and _is_a_dataset(c)),
        "samples are left to train on": lambda c: _training_samples(c) > 0,
    },
    unsure={
        "nothing to validate on": lambda c: (
            not _is_validated(c)
            and (c.validation_batch_size or c.validation_steps or c.validation_freq)
        ),
        "class weights for a dataset": lambda c: c.class_weight and c.source == "generator",
        "a generator that is rewound": lambda c: (
            c.source == "generator" and (c.initial_epoch or c.steps_per_epoch)
        ),
    },
)
model("get_weights")
model("set_weights", weights=Anything())
