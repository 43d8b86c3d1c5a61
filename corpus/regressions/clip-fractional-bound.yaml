# On Keras 3.16.0, expect: wrong-value on numpy
# A fractional bound on integers is truncated.
format: 1
target: keras.ops.clip
call:
  x: {tensor: [], dtype: int32, values: [1]}
  x_min: 0
  x_max: 0.6
