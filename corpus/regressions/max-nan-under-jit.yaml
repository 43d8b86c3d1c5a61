# On Keras 3.16.0, expect: compiled on tensorflow
# Under jit, NaN is skipped.
format: 1
target: keras.ops.max
call:
  x: {tensor: [3], values: [.nan, 1.0, 2.0]}
