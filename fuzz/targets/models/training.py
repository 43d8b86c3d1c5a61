"""`compile`, and the entry points that take data."""

import math
from typing import Any

from kerasfuzz.corpus.api import Spelling
from kerasfuzz.corpus.callables import FORMS
from kerasfuzz.corpus.script import expression
from kerasfuzz.corpus.sources import DEFAULT_BATCH_SIZE, ITERATED, NOT_DENSE, SOURCES
from kerasfuzz.corpus.values import Arguments, Object, Tensor, tensors
from kerasfuzz.fuzz.declaration import FLAG, Anything, Context, Custom, Int, Maybe, OneOf, Real, Seq
from kerasfuzz.fuzz.targets.models.data import Samples
from kerasfuzz.fuzz.targets.models.declaring import method, model

# These take any labels of the output's shape. The other losses and metrics train in format 1.
LOSSES = [
    Object(f"keras.losses.{name}")
    for name in ("MeanSquaredError", "MeanSquaredError", "MeanAbsoluteError", "Huber", "LogCosh")
]
CLASSIFYING_LOSS = Object("keras.losses.SparseCategoricalCrossentropy", {"from_logits": True})
METRICS = ["mae", Object("keras.metrics.RootMeanSquaredError")]

_SOURCE = OneOf(*["generator", "PyDataset", "tf.data", "tf.data"] * 2, *NOT_DENSE, *SOURCES).given(
    0.7
)
_BATCH_SIZE = Int(1, lambda c: c.B).given(0.85)
_SAMPLE_WEIGHT = Custom(
    lambda rng, c: Tensor((c.B,), fill=rng.choice((None, None, "some_zeros"))),
    lambda value, c: {x.shape for x in tensors(value).values()} == {(c.B,)} or None,
).given(0.25)


def _batches(c: Context, samples: int | None = None) -> int:
    return math.ceil((samples or c.B) / (c.batch_size or DEFAULT_BATCH_SIZE))


def _training_samples(c: Context) -> int:
    return int(c.B * (1 - (c.validation_split or 0)))


def _is_validated(c: Context) -> bool:
    return bool(c.validation_split or c.validation_data)


def _is_a_dataset(c: Context) -> bool:
    return c.source not in (None, "arrays", *NOT_DENSE)


def _is_not_a_matrix(c: Context) -> bool:
    inputs = tensors(c.x).values()
    return c.source in NOT_DENSE and any((x.rank, x.dtype) != (2, "float32") for x in inputs)


def _cannot_be_cut(c: Context) -> bool:
    is_fit = c.source in ITERATED and isinstance(c.x, Tensor) and c.x.rank > 2
    return bool(c.lengths) and not (is_fit and max(c.lengths) <= c.x.shape[1])


def _stateless_call(model: str, args: Arguments) -> Spelling:
    state = [f"[v.value for v in {model}.{kind}trainable_variables]" for kind in ("", "non_")]
    mode = [f"training={expression(args['training'])}"] if "training" in args else []
    given = ", ".join([*state, expression(args["inputs"]), *mode])
    return [], f"{model}.stateless_call({given})[0]"


# The shapes of `Anything` here must fit the model's outputs, which only the whole program knows.
method(
    "compile",
    optimizer=Anything(),
    loss=Anything(),
    metrics=Anything(),
    run_eagerly=FLAG.given(0.08),  # Eager JAX compiles each primitive.
    loss_weights=Anything(),
    weighted_metrics=Anything(),
    steps_per_execution=Int(1, 4).given(0.3),
    jit_compile=OneOf(True, False, False, "auto").given(0.1),  # torch.compile takes seconds.
    auto_scale_loss=FLAG.given(0.1),
    written=OneOf(*FORMS).given(0.2),
    own={"written": FORMS},
    unsure={"eager and compiled": lambda c: c.run_eagerly and c.jit_compile is True},
)
model("call", inputs=Samples(), training=FLAG)
method(
    "stateless_call",
    inputs=Samples(),
    training=FLAG,
    required="inputs",
    own={"inputs": (), "training": ()},
    result="",
    spelling=_stateless_call,
)

_STEPS = Int(1, _batches, above="unknown").given(0.12)
_BATCHED: dict[str, Any] = {
    "source": _SOURCE,
    "lengths": Seq(Int(1, 5, below="unknown"), (1, 8), list).given(0),
    "own": {"source": SOURCES, "lengths": ()},
    "verbose": OneOf(1, 2).given(0.4),
}
_QUIET = {"verbose": 0}
_UNFIT = {"only a matrix is sparse": _is_not_a_matrix, "only sequences are cut": _cannot_be_cut}
_UNLABELLED: dict[str, Any] = {"x": Samples(), "required": "x", "result": ""}
method("predict_on_batch", **_UNLABELLED)
method(
    "predict",
    **_UNLABELLED,
    batch_size=_BATCH_SIZE,
    steps=_STEPS,
    **_BATCHED,
    fixed=_QUIET,
    unsure=_UNFIT,
)

_LABELLED: dict[str, Any] = {"x": Samples(), "y": Samples(), "sample_weight": _SAMPLE_WEIGHT}
_LABELLED |= {"required": "x y", "needs_compile": True}
_SCORED: dict[str, Any] = {"return_dict": FLAG, "result": ""}
_ONE_WEIGHTING = {"one kind of weights": lambda c: not (c.class_weight and c.sample_weight)}
_CLASS_WEIGHT = Seq(Maybe(Real(0.0, 3.0)), (2, 5), list).given(0)
method("test_on_batch", **_LABELLED, **_SCORED)
method(
    "evaluate",
    **_LABELLED,
    batch_size=_BATCH_SIZE,
    steps=_STEPS,
    **_SCORED,
    **_BATCHED,
    fixed=_QUIET,
    unsure=_UNFIT,
)
method("train_on_batch", **_LABELLED, class_weight=_CLASS_WEIGHT, **_SCORED, rules=_ONE_WEIGHTING)
method("reset_metrics", needs_compile=True)
method(
    "fit",
    **_LABELLED,
    batch_size=_BATCH_SIZE,
    epochs=Int(1, 3, below="unknown").given(0.6),
    callbacks=Anything(),
    class_weight=_CLASS_WEIGHT,
    initial_epoch=Int(0, lambda c: (c.epochs or 1) - 1, above="unknown").given(0.08),
    steps_per_epoch=Int(1, lambda c: _batches(c, _training_samples(c)), above="unknown").given(
        0.12
    ),
    validation_split=Real(0.2, 0.6).given(0.2),
    validation_data=Custom(
        lambda rng, c: (c.x, c.y, Tensor((c.B,)))[: rng.randint(2, 3)],
        lambda value, c: (
            (type(value) is tuple and len(value) in (2, 3) and bool(tensors(value))) or None
        ),
    ).given(0.15),
    validation_steps=OneOf(1).given(0.06),
    validation_batch_size=Int(1, 4).given(0.08),
    validation_freq=Int(1, 2).given(0.08),
    **_BATCHED,
    fixed={"shuffle": False, **_QUIET},
    result=".history",
    rules=_ONE_WEIGHTING
    | {
        "only arrays are split": lambda c: not (c.validation_split and _is_a_dataset(c)),
        "samples are left to train on": lambda c: _training_samples(c) > 0,
    },
    unsure=_UNFIT
    | {
        "sparse data that is split": lambda c: c.validation_split and c.source in NOT_DENSE,
        "nothing to validate on": lambda c: (
            not _is_validated(c)
            and (c.validation_batch_size or c.validation_steps or c.validation_freq)
        ),
        "class weights that Keras refuses on purpose": lambda c: (
            c.class_weight and c.source in ("generator", "DataLoader")
        ),
        "a generator that is rewound": lambda c: (
            c.source == "generator" and (c.initial_epoch or c.steps_per_epoch)
        ),
    },
)
