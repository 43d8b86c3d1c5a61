"""The baseline: property tests of ten APIs, as a careful user would write them with Hypothesis.

    KERAS_BACKEND=torch python benchmarks/hypothesis_harness.py SEED CPU_SECONDS

It prints each shrunk failure as a line of JSON. It uses nothing of kerasfuzz's.
"""

import contextlib
import json
import sys
import time
from collections.abc import Callable
from typing import Any

import keras
import numpy as np
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

Draw = Callable[[Any], Any]
Arguments = dict[str, Any]
FLOATS = st.floats(-4, 4, width=32, allow_subnormal=False)


def tensor(draw: Draw, shape: tuple[int, ...] | None = None, least_rank: int = 1) -> Any:
    shapes = arrays.array_shapes(min_dims=least_rank, max_dims=4, max_side=4)
    return draw(arrays.arrays("float32", shape or shapes, elements=FLOATS))


def axis_or_none(draw: Draw, x: Any) -> Any:
    return draw(st.none() | st.integers(-x.ndim, x.ndim - 1))


def with_axis(draw: Draw) -> Arguments:
    x = tensor(draw)
    return {"x": x, "axis": axis_or_none(draw, x)}


def dot(draw: Draw) -> Arguments:
    x1, x2 = tensor(draw), tensor(draw)
    shape = list(x2.shape)
    shape[max(x2.ndim - 2, 0)] = x1.shape[-1]
    return {"x1": x1, "x2": tensor(draw, tuple(shape))}


def tril(draw: Draw) -> Arguments:
    return {"x": tensor(draw, least_rank=2), "k": draw(st.integers(-2, 2))}


def sequence(draw: Draw) -> Any:
    return tensor(draw, draw(st.tuples(st.integers(1, 3), st.integers(4, 8), st.integers(1, 3))))


def conv_transpose(draw: Draw) -> Arguments:
    step = {draw(st.sampled_from(["strides", "dilation_rate"])): draw(st.integers(1, 3))}
    sizes = {name: draw(st.integers(1, 4)) for name in ("filters", "kernel_size")}
    padding = draw(st.sampled_from(["valid", "same"]))
    return {"inputs": sequence(draw), "padding": padding, **sizes, **step}


def pooling(draw: Draw) -> Arguments:
    sizes = {name: draw(st.integers(1, 4)) for name in ("pool_size", "strides")}
    return {"inputs": sequence(draw), "padding": draw(st.sampled_from(["valid", "same"])), **sizes}


def global_pooling(draw: Draw) -> Arguments:
    inputs = sequence(draw)
    mask = draw(st.none() | arrays.arrays(bool, inputs.shape[:2]))
    return {"inputs": inputs, "mask": mask, "keepdims": draw(st.booleans())}


def batch_normalization(draw: Draw) -> Arguments:
    inputs = tensor(draw, least_rank=2)
    mask = draw(st.none() | arrays.arrays(bool, inputs.shape[:-1]))
    return {"inputs": inputs, "mask": mask, "training": draw(st.booleans())}


def discretization(draw: Draw) -> Arguments:
    return {
        "inputs": tensor(draw, (2, draw(st.integers(1, 4)))),
        "bin_boundaries": sorted(draw(st.sets(FLOATS, min_size=1, max_size=3))),
        "output_mode": draw(st.sampled_from(["int", "one_hot", "multi_hot", "count"])),
    }


def huber(draw: Draw) -> Arguments:
    y_true = tensor(draw, least_rank=2)
    return {
        "y_true": y_true,
        "y_pred": tensor(draw, y_true.shape),
        "delta": draw(st.floats(0.1, 3)),
    }


STRATEGIES: dict[str, Callable[[Draw], Arguments]] = {
    "keras.ops.median": with_axis,
    "keras.ops.sort": with_axis,
    "keras.ops.dot": dot,
    "keras.ops.tril": tril,
    "keras.layers.Conv1DTranspose": conv_transpose,
    "keras.layers.AveragePooling1D": pooling,
    "keras.layers.GlobalAveragePooling1D": global_pooling,
    "keras.layers.BatchNormalization": batch_normalization,
    "keras.layers.Discretization": discretization,
    "keras.losses.Huber": huber,
}
_CALL = ("inputs", "mask", "training", "y_true", "y_pred")


def _each(arguments: Arguments, convert: Callable[[Any], Any]) -> Arguments:
    return {k: convert(v) if isinstance(v, np.ndarray) else v for k, v in arguments.items()}


def hold_properties(name: str, arguments: Arguments) -> None:
    """It runs, is finite, has its symbolic shape, and equals NumPy or its copy from the config."""
    _, module, member = name.split(".")
    api = getattr(getattr(keras, module), member)
    is_op = module == "ops"
    call = {k: v for k, v in arguments.items() if is_op or (k in _CALL and v is not None)}
    f = api if is_op else api(**{k: v for k, v in arguments.items() if k not in _CALL})
    real = _each(call, keras.ops.convert_to_tensor)
    y = keras.ops.convert_to_numpy(f(**real))
    assert np.isfinite(y).all(), "wrong-value: not finite"
    if is_op:
        expected = getattr(np, member)(*call.values())
        assert y.shape == expected.shape, "wrong-value: shape"
        assert np.allclose(y, expected, atol=1e-3), "wrong-value: value"
    if module != "losses":
        symbolic = f(**_each(call, lambda x: keras.KerasTensor(x.shape, str(x.dtype))))
        assert tuple(symbolic.shape) == y.shape, "static-shape: shape"
    if not is_op:
        clone = api.from_config(f.get_config())
        if module == "layers":
            clone(**real)
            clone.set_weights(f.get_weights())
        again = keras.ops.convert_to_numpy(clone(**real))
        assert np.allclose(again, y, atol=1e-4), "roundtrip: value"


class OutOfTime(BaseException):
    """Hypothesis lets it through, where it would try to shrink an `Exception`."""


def hunt(name: str, number: int, deadline: float) -> None:
    """Print the last example of each way to fail, which is the most shrunk."""
    failures: dict[str, Arguments] = {}

    @seed(number)
    @settings(
        max_examples=10**6, deadline=None, database=None, suppress_health_check=[*HealthCheck]
    )
    @given(st.data())
    def test(data: st.DataObject) -> None:
        if time.process_time() > deadline:
            raise OutOfTime
        arguments = STRATEGIES[name](data.draw)
        try:
            hold_properties(name, arguments)
        except Exception as error:
            plain = _each(arguments, lambda x: {"array": x.tolist(), "dtype": str(x.dtype)})
            failures[f"{type(error).__name__}: {error}"] = plain
            raise

    with contextlib.suppress(Exception, OutOfTime):
        test()
    for error, arguments in failures.items():
        print(json.dumps({"api": name, "arguments": arguments, "error": error}), flush=True)


def main() -> None:
    number, end = int(sys.argv[1]), time.process_time() + float(sys.argv[2])
    for done, name in enumerate(STRATEGIES):
        now = time.process_time()
        hunt(name, number, now + (end - now) / (len(STRATEGIES) - done))


if __name__ == "__main__":
    main()
