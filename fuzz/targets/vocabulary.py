"""Domains shared by every parameter of the same name, unless a declaration says otherwise."""

from kerasfuzz.corpus.api import Api, Parameter
from kerasfuzz.corpus.values import Object
from kerasfuzz.fuzz.declaration import FLAG, Anything, Domain, Either, Func, Int, OneOf, Real

ACTIVATION = Either(
    OneOf("relu", "tanh", "sigmoid", "linear", "gelu", "elu", "softmax", None, wrong=["rellu"]),
    OneOf("relu", "tanh", "softplus", "silu", "hard_sigmoid", "selu"),
    Func("keras.activations.relu", "keras.activations.softsign"),
)
DATA_FORMAT = OneOf("channels_first", "channels_first", "channels_last", wrong=["NHWC"])
LAYER_DTYPE = OneOf("float32", "float16", "mixed_float16", "bfloat16", "mixed_bfloat16")
QUANTIZATION_CONFIG = OneOf(
    Object("keras.quantizers.Int8QuantizationConfig"),
    Object("keras.quantizers.Int8QuantizationConfig", {"activation_quantizer": None}),
    Object("keras.quantizers.Int4QuantizationConfig", {"block_size": 2}),
    Object("keras.quantizers.Float8QuantizationConfig"),
)
DROPOUT_RATE = Real(0.0, 0.8, below="invalid")

# These only pass through to the weights, so they are given seldom.
_BY_ENDING: dict[str, Domain] = {
    "initializer": OneOf(
        "zeros",
        "ones",
        "random_normal",
        "he_uniform",
        Object("keras.initializers.Constant", {"value": 0.5}),
    ).given(0.04),
    "regularizer": OneOf("l1", "l2", Object("keras.regularizers.L1L2", {"l1": 0.1})).given(0.04),
    "constraint": OneOf("non_neg", Object("keras.constraints.MaxNorm", {"max_value": 1})).given(
        0.04
    ),
    "activation": ACTIVATION.given(0.25),
    "dropout": DROPOUT_RATE.given(0.15),
}

_BY_NAME: dict[str, Domain] = {
    "name": Anything(),
    "seed": Int(0, 9, below="unknown"),
    "training": OneOf(True, True, False).given(0.45),
    "data_format": DATA_FORMAT,
    "padding": OneOf("same", "same", "valid", wrong=["full"]).given(0.55),
    "epsilon": Real(1e-5, 0.1).given(0.15),
    "units": Int(1, 5),
    "filters": Int(1, 4),
    "trainable": FLAG.given(0.03),
    "autocast": FLAG.given(0.0),
}

_DTYPE_BY_KIND: dict[str, Domain] = {
    "layer": LAYER_DTYPE.given(0.1),
    "loss": OneOf("float32", "float16", "bfloat16").given(0.08),
    "metric": OneOf("float32", "float16").given(0.05),
}


def shared_domain(api: Api, parameter: Parameter) -> Domain | None:
    """Return the domain that a parameter has by its name or its default, if any."""
    if parameter.name == "dtype":
        return _DTYPE_BY_KIND.get(api.kind)
    if parameter.name == "activity_regularizer" and "/preprocessing/" in api.sites["call"].file:
        return None  # Such a layer's output is data, and often not even float.
    if parameter.name == "training" and parameter.inherited:
        return FLAG.given(0.02)
    domain = _BY_NAME.get(parameter.name) or _BY_ENDING.get(parameter.name.rpartition("_")[2])
    return domain or (FLAG if isinstance(parameter.default, bool) else None)
