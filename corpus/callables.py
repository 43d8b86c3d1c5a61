"""Writes a built-in that Keras takes as a callable as a function or a class of the user's."""

from collections.abc import Callable

from kerasfuzz.corpus.classes import REGISTERED, class_of, function
from kerasfuzz.corpus.script import Code, expression
from kerasfuzz.corpus.values import Address, Arguments, Object, Value, map_each

FORMS = ("functions", "classes")
# By the ending of a layer's argument: the parameters of a function in its place.
_OF_A_LAYER = {
    "activation": ["x"],
    "regularizer": ["x"],
    "constraint": ["w"],
    "initializer": ["shape", "dtype=None"],
}
_PAIR = ["y_true", "y_pred"]


def is_a_callable(argument: str) -> bool:
    return argument.rpartition("_")[2] in _OF_A_LAYER


class Callables:
    """Collects the definitions. `fresh` gives a name that the script does not have yet."""

    def __init__(self, fresh: Callable[[str], str]) -> None:
        self._fresh, self.sources = fresh, list[str]()

    def _defined(self, source: str, use: str) -> Code:
        self.sources.append(f"{REGISTERED}\n{source}\n")
        return Code(use)

    def of_a_layer(self, init: Arguments) -> Arguments:
        def written(name: str, value: Value) -> Value:
            role = name.rpartition("_")[2]
            is_built_in = isinstance(value, str) or (
                isinstance(value, Object) and role != "activation"
            )
            if role not in _OF_A_LAYER or not is_built_in:
                return value
            parameters, own = _OF_A_LAYER[role], self._fresh(f"own_{name}")
            given = ", ".join(each.partition("=")[0] for each in parameters)
            line = f"return keras.{role}s.get({expression(value)})({given})"
            return self._defined(function(own, parameters, [line]), own)

        return {name: written(name, value) for name, value in init.items()}

    def _loss(self, loss: Object, form: str) -> Value:
        if loss.init.keys() & {"reduction", "dtype", "name"}:
            return loss
        lines = [f"return {expression(loss)}.call(y_true, y_pred)"]
        if form == "functions":
            name = self._fresh("own_loss")
            return self._defined(function(name, _PAIR, lines), name)
        name, call = self._fresh("OwnLoss"), function("call", ["self", *_PAIR], lines)
        return self._defined(class_of(name, "keras.Loss", [call]), f"{name}()")

    def _metric(self, metric: Object) -> Value:
        """It has no state but its inner metric's, and logs under the same name."""
        name, taken = self._fresh("OwnMetric"), [*_PAIR, "sample_weight=None"]
        making = [
            f"inner = {expression(metric)}",
            "super().__init__(name=name or inner.name, **kwargs)",
            "self.inner = inner",
        ]
        updating = ["self.inner.update_state(y_true, y_pred, sample_weight)"]
        methods = [
            function("__init__", ["self", "name=None", "**kwargs"], making),
            function("update_state", ["self", *taken], updating),
            function("result", ["self"], ["return self.inner.result()"]),
        ]
        return self._defined(class_of(name, "keras.Metric", methods), f"{name}()")

    def of_compile(self, args: Arguments) -> Arguments:
        def written(at: Address, part: Object) -> Value:
            if at[0] == "loss":
                return self._loss(part, args["written"])
            is_a_metric = part.name.startswith("keras.metrics.") and args["written"] == "classes"
            return self._metric(part) if is_a_metric else part

        return map_each(Object, {n: x for n, x in args.items() if n != "written"}, written)
