"""Making a model, looking at it, and making another like it."""

from kerasfuzz.fuzz.declaration import FLAG, Anything, Custom, Family, Int, OneOf, When
from kerasfuzz.fuzz.targets.models.declaring import method, model
from kerasfuzz.fuzz.targets.vocabulary import QUANTIZATION_CONFIG

top, models = Family("keras"), Family("keras.models")

# Which of these fit depends on the graph, and the reader of a case has checked that.
top(
    "Model",
    **dict.fromkeys(
        ("inputs", "outputs", "style", "habits", "blocks", "optional", "written"), Anything()
    ),
)
model("from_config", model=Anything(), twice=OneOf(True))
models(
    "clone_model",
    model=Anything(),
    recursive=FLAG.given(0.7),
    written=OneOf("functions").given(0.5),
)


def _configs(mode: str) -> OneOf:
    own = [each for each in QUANTIZATION_CONFIG.values if f".{mode}q" in each.name.lower()]
    return OneOf(*own or [None])


_WIDTH = Int(70, 120, below="unknown")
method("summary", line_length=_WIDTH, expand_nested=FLAG, show_trainable=FLAG)
method("count_params", result="")
method("get_weights", result="")
method("set_weights", weights=Anything(), required="weights")
method(
    "quantize",
    mode=OneOf("int8", "int8", "int4", "float8", "ternary", wrong=["int3"]),
    config=When(lambda c: _configs(c.mode)).given(0.3),
    filters=OneOf("dense", ["dense", "embedding"], "no_such_layer").given(0.2),
    required="mode",
)

top(
    "RematScope",
    mode=OneOf("full", "activations", "larger_than").given(0.9),
    output_size_threshold=Int(1, 8, below="unknown").given(0.6),
    layer_names=Custom(lambda rng, c: None, lambda x, c: isinstance(x, list | None)).given(0),
)

distribution = Family("keras.distribution")
distribution("DataParallel", auto_shard_dataset=FLAG)
distribution(
    "ModelParallel",
    shape=OneOf((2, 2), (1, 4), (4, 1)).given(0.6),
    kernel=OneOf((None, "model"), ("model", None), (None, None), ("batch", "model")).given(0.6),
)
distribution.skip("DeviceMesh LayoutMap TensorLayout", "fuzzed as a part of ModelParallel")
distribution.skip("set_distribution list_devices", "fuzzed as a part of each distribution")
distribution.skip("initialize", "it needs several hosts")
