"""The only names and methods that a program may use, and the only attributes that it may read."""

from kerasfuzz.corpus.api import Api, Method, Parameter
from kerasfuzz.corpus.blocks import STYLES
from kerasfuzz.corpus.program import CLONE, FROM_CONFIG, LOAD_MODEL, MODEL, PICKLE
from kerasfuzz.fuzz.targets.models.declaring import MODEL_METHODS


def _takes(
    required: str = "", optional: str = "", /, **own: tuple[str, ...]
) -> tuple[Parameter, ...]:
    """Keras has the first two kinds. Those of our `own` come with any choices that they have."""
    needed = (Parameter(name, required=True) for name in required.split())
    ours = (Parameter(name, choices=choices) for name, choices in own.items())
    return (*needed, *map(Parameter, optional.split()), *ours)


# These load code or files by name.
_NEVER_NAMED = ("get", "serialize", "deserialize", "TFSMLayer")
# So does much of these namespaces, and a program may name only what is listed.
_ONLY_NAMED = {
    "utils": ("normalize", "pad_sequences", "to_categorical", "img_to_array"),
    "callbacks": (
        *("BackupAndRestore", "CSVLogger", "EarlyStopping", "History", "LearningRateScheduler"),
        *("ModelCheckpoint", "ProgbarLogger", "ReduceLROnPlateau", "SwapEMAWeights"),
        *("TerminateOnNaN", "Callback", "LambdaCallback"),
    ),
    # What a program may use of these is in `MODEL_APIS`.
    "saving": (),
    "distribution": (),
}


def is_nameable(name: str) -> bool:
    namespace, _, own = name.removeprefix("keras.").rpartition(".")
    return own in _ONLY_NAMED[namespace] if namespace in _ONLY_NAMED else own not in _NEVER_NAMED


_WEIGHTS = ("trainable_weights", "non_trainable_weights", "weights")

# By kind of API. One is left out where the class lacks it.
METHODS = {
    "layer": {
        "adapt": Method(_takes("data"), stage="init"),
        "quantize": Method(_takes("mode"), stage="prepare"),
        # With a random start, two copies of a layer would learn differently.
        "enable_lora": Method(_takes("rank"), fixed={"a_initializer": "ones"}),
        "reset_state": Method(),
    },
    "metric": {"result": Method(result=""), "reset_state": Method()},
    "optimizer": {
        "build": Method(_takes("variables"), stage="init"),
        "apply": Method(_takes("grads", "trainable_variables")),
    },
}
ATTRIBUTES = {"layer": _WEIGHTS, "metric": ("variables",), "optimizer": ("iterations",)}

_MODEL_CALL = _takes("inputs", "training")
_OF_A_MODEL = (Parameter("model", True, choices=()),)
MODEL_APIS = [
    Api(
        MODEL,
        "model",
        init=_takes(
            "inputs outputs",
            style=tuple(STYLES),
            habits=(),
            blocks=(),
            optional=(),
            written=("functions",),
        ),
        call=_MODEL_CALL,
        methods=MODEL_METHODS,
        attributes=_WEIGHTS,
    ),
    Api(LOAD_MODEL, "model", call=_takes("filepath", "compile"), attributes=_WEIGHTS),
    Api(
        CLONE,
        "model",
        call=_takes("model", "recursive", written=("functions",)),
        attributes=_WEIGHTS,
    ),
    Api(FROM_CONFIG, "model", call=_OF_A_MODEL + _takes(twice=()), attributes=_WEIGHTS),
    Api(PICKLE, "model", ("keras.saving.pickle",), call=_OF_A_MODEL, attributes=_WEIGHTS),
    Api(f"{MODEL}.call", "method", call=_MODEL_CALL),
    *(
        Api(f"{MODEL}.{name}", "method", method.aliases, call=method.parameters)
        for name, method in MODEL_METHODS.items()
    ),
    Api("keras.RematScope", "object", init=_takes("", "mode output_size_threshold layer_names")),
    Api("keras.distribution.DataParallel", "object", init=_takes("", "auto_shard_dataset")),
    Api("keras.distribution.ModelParallel", "object", init=_takes(shape=(), kernel=())),
]
