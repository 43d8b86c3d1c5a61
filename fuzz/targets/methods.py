"""The only names and methods that a program may use, and the only attributes that it may read."""

from corpus.api import Api, Method, Parameter
from corpus.program import LOAD_MODEL, MODEL


def _takes(required: str = "", optional: str = "") -> tuple[Parameter, ...]:
    needed = (Parameter(name, required=True) for name in required.split())
    return (*needed, *map(Parameter, optional.split()))


# These load code or files by name.
_NEVER_NAMED = ("get", "serialize", "deserialize", "TFSMLayer")
# So does much of these namespaces, and a program may name only what is listed.
_ONLY_NAMED = {"utils": ("normalize", "pad_sequences", "to_categorical", "img_to_array")}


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
        "reset_state": Method(),
    },
    "metric": {"result": Method(result=""), "reset_state": Method()},
    "optimizer": {
        "build": Method(_takes("variables"), stage="init"),
        "apply": Method(_takes("grads", "trainable_variables")),
    },
}
ATTRIBUTES = {"layer": _WEIGHTS, "metric": ("variables",), "optimizer": ("iterations",)}

_MODEL_METHODS = {
    # No jit_compile: torch.compile cannot read instrumented bytecode, and would fail falsely.
    "compile": Method(_takes("", "optimizer loss metrics run_eagerly")),
    "predict_on_batch": Method(_takes("x"), result=""),
    "predict": Method(_takes("x", "batch_size"), result="", fixed=_QUIET),
    "test_on_batch": Method(_takes("x y", "sample_weight"), result=""),
    "evaluate": Method(_takes("x y", "sample_weight batch_size"), result="", fixed=_QUIET),
    "train_on_batch": Method(_takes("x y", "sample_weight"), result=""),
    "fit": Method(
        _takes("x y", "sample_weight batch_size epochs"),
        result=".history",
        fixed={"shuffle": False} | _QUIET,
    ),
    "save": Method(_takes("filepath")),
    "save_weights": Method(_takes("filepath")),
    "load_weights": Method(_takes("filepath")),
}
MODEL_APIS = [
    Api(
        MODEL,
        "model",
        init=_takes("inputs outputs"),
        call=_takes("inputs", "training"),
        methods=_MODEL_METHODS,
        attributes=_WEIGHTS,
    ),
    Api(LOAD_MODEL, "model", call=_takes("filepath", "compile"), attributes=_WEIGHTS),
]
