"""The formulas of normalization layers and ops."""

from kerasfuzz.fuzz.oracles.formulas.formula import Formula

# `axes` are those that `axis` names, and `shape` lays a weight out along them.
_AXES = """
axes = tuple(sorted(a % x.ndim for a in (axis if type(axis) is tuple else (axis,))))
shape = tuple(size if a in axes else 1 for a, size in enumerate(x.shape))
"""
_SCALED_AND_CENTERED = """
if scale:
    expected = expected * layer.get_weights()[0].reshape(shape)
if center:
    expected = expected + layer.get_weights()[1 if scale else 0].reshape(shape)
"""
_STANDARDIZED = """
expected = (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + epsilon)
"""
_BY_RMS = """
expected = x / np.sqrt(np.mean(x**2, axes, keepdims=True) + epsilon)
"""
_DEFAULT_EPSILON = """
epsilon = 1e-7 if epsilon is None else epsilon
"""

FORMULAS = {
    "keras.layers.BatchNormalization": Formula(
        start="moving_mean, moving_variance = 0, 1",
        call=f"""x = inputs{_AXES}
others = tuple(a for a in range(x.ndim) if a not in axes)
mask = keras_mask if mask is None else mask
if not training:
    mean, variance = moving_mean, moving_variance
elif mask is None:
    mean, variance = x.mean(others, keepdims=True), x.var(others, keepdims=True)
else:
    assert axes == (x.ndim - 1,)
    mean = x.mean(others, keepdims=True, where=mask[..., None] > 0)
    variance = x.var(others, keepdims=True, where=mask[..., None] > 0)
expected = (x - mean) / np.sqrt(variance + epsilon)
if training:
    moving_mean = moving_mean * momentum + mean * (1 - momentum)
    moving_variance = moving_variance * momentum + variance * (1 - momentum)
{_SCALED_AND_CENTERED}""",
    ),
    "keras.layers.LayerNormalization": Formula(
        f"x = inputs{_AXES}{_STANDARDIZED}{_SCALED_AND_CENTERED}"
    ),
    "keras.layers.GroupNormalization": Formula(f"""x = inputs{_AXES}
groups = x.shape[axis] if groups == -1 else groups
x = np.moveaxis(x, axis, 1)
moved, axes = x.shape, -1
x = x.reshape(len(x), groups, -1)
{_STANDARDIZED}
expected = np.moveaxis(expected.reshape(moved), 1, axis)
{_SCALED_AND_CENTERED}"""),
    "keras.layers.RMSNormalization": Formula(
        f"{_AXES}{_BY_RMS}expected = expected * layer.get_weights()[0].reshape(shape)"
    ),
    "keras.layers.UnitNormalization": Formula("""
assert np.sum(inputs**2, axis).min() > 1e-6
expected = inputs / np.sqrt(np.sum(inputs**2, axis, keepdims=True))
"""),
    "keras.ops.batch_normalization": Formula(f"""{_AXES}
expected = (x - mean.reshape(shape)) / np.sqrt(variance.reshape(shape) + epsilon)
if scale is not None:
    expected = expected * scale.reshape(shape)
if offset is not None:
    expected = expected + offset.reshape(shape)
"""),
    "keras.ops.layer_normalization": Formula(f"""{_AXES}{_DEFAULT_EPSILON}{_STANDARDIZED}
if gamma is not None:
    expected = expected * gamma.reshape(shape)
if beta is not None:
    expected = expected + beta.reshape(shape)
"""),
    "keras.ops.rms_normalization": Formula(f"""{_AXES}{_DEFAULT_EPSILON}{_BY_RMS}
if scale is not None:
    expected = expected * scale.reshape(shape)
"""),
    "keras.ops.normalize": Formula(f"""{_DEFAULT_EPSILON}
assert type(axis) is int or len(axis) == 1 or order == 2  # Or it may mean a norm of a matrix.
norm = np.sum(abs(x) ** order, axis, keepdims=True) ** (1 / order)
expected = x / np.maximum(norm, epsilon)
"""),
    "keras.ops.moments": Formula(
        "expected = [x.mean(axes, keepdims=keepdims), x.var(axes, keepdims=keepdims)]"
    ),
}
