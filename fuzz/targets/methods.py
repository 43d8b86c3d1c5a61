"""The only names and methods that a program may use, and the only attributes that it may read."""

from kerasfuzz.corpus.api import Api, Method, Parameter
from kerasfuzz.corpus.graphs import STYLES, WRAPPERS
from kerasfuzz.corpus.models import FORMATS
from kerasfuzz.corpus.program import CLONE, FROM_CONFIG, LOAD_MODEL, MODEL, PICKLE
from kerasfuzz.corpus.sources import SOURCES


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
        "TerminateOnNaN",
    ),
    # What a program may use of these is in `MODEL_APIS`.
    "saving": (),
    "distribution": (),
}


def is_nameable(name: str) -> bool:
    namespace, _, own = name.removeprefix("keras.").rpartition(".")
    return own in _ONLY_NAMED[namespace] if namespace in _ONLY_NAMED else own not in _NEVER_NAMED


_WEIGHTS = ("trainable_weights", "non_trainable_weights", "weights")
_QUIET = {"verbose": 0}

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

_FITTING = (
    "sample_weight batch_size epochs callbacks class_weight initial_epoch steps_per_epoch "
    "validation_split validation_data validation_steps validation_batch_size validation_freq"
)
_COMPILING = (
    "optimizer loss metrics run_eagerly loss_weights weighted_metrics steps_per_execution "
    "jit_compile auto_scale_loss"
)
_MODEL_METHODS = {
    "compile": Method(_takes("", _COMPILING)),
    "predict_on_batch": Method(_takes("x"), result=""),
    "predict": Method(_takes("x", "batch_size steps", source=SOURCES), result="", fixed=_QUIET),
    "test_on_batch": Method(_takes("x y", "sample_weight return_dict"), result=""),
    "evaluate": Method(
        _takes("x y", "sample_weight batch_size steps return_dict", source=SOURCES),
        result="",
        fixed=_QUIET,
    ),
    "train_on_batch": Method(_takes("x y", "sample_weight class_weight return_dict"), result=""),
    "fit": Method(
        _takes("x y", _FITTING, source=SOURCES),
        result=".history",
        fixed={"shuffle": False} | _QUIET,
    ),
    "stateless_call": Method(
        (Parameter("inputs", True, choices=()), Parameter("training", choices=())), result=""
    ),
    "get_weights": Method(result=""),
    "set_weights": Method(_takes("weights")),
    "summary": Method(_takes("", "line_length expand_nested show_trainable")),
    "quantize": Method(_takes("mode")),
    "save": Method(_takes("filepath", "zipped")),
    "save_weights": Method(_takes("filepath", "max_shard_size")),
    "load_weights": Method(_takes("filepath", "skip_mismatch")),
    "export": Method(
        (
            *_takes("filepath"),
            Parameter("x", True, choices=()),
            Parameter("format", choices=FORMATS),
        ),
        result="",
    ),
}
# The functions of `keras.saving` that these methods are a front for.
_SAVING = {"save": "save_model", "save_weights": "save_weights", "load_weights": "load_weights"}
_MODEL_CALL = _takes("inputs", "training")
_OF_A_MODEL = (Parameter("model", True, choices=()),)
MODEL_APIS = [
    Api(
        MODEL,
        "model",
        init=_takes("inputs outputs", style=STYLES, nested=(), wrapper=WRAPPERS, optional=()),
        call=_MODEL_CALL,
        methods=_MODEL_METHODS,
        attributes=_WEIGHTS,
    ),
    Api(LOAD_MODEL, "model", call=_takes("filepath", "compile"), attributes=_WEIGHTS),
    Api(CLONE, "model", call=_takes("model", "recursive"), attributes=_WEIGHTS),
    Api(FROM_CONFIG, "model", call=_OF_A_MODEL, attributes=_WEIGHTS),
    Api(PICKLE, "model", ("keras.saving.pickle",), call=_OF_A_MODEL, attributes=_WEIGHTS),
    Api(f"{MODEL}.call", "method", call=_MODEL_CALL),
    *(
        Api(f"{MODEL}.{name}", "method", aliases, call=method.parameters)
        for name, method in _MODEL_METHODS.items()
        for aliases in [(f"keras.saving.{_SAVING[name]}",) if name in _SAVING else ()]
    ),
    Api("keras.RematScope", "object", init=_takes("", "mode output_size_threshold layer_names")),
    Api("keras.distribution.DataParallel", "object", init=_takes("", "auto_shard_dataset")),
    Api("keras.distribution.ModelParallel", "object", init=_takes(shape=(), kernel=())),
]
