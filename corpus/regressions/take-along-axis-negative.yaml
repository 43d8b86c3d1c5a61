# On Keras 3.16.0, expect: backend-error on torch
# A negative index without an axis raises.
format: 1
target: keras.ops.take_along_axis
call:
  x: {tensor: [1, 2], values: [1.0, 1.0]}
  indices: {tensor: [1], dtype: int32, values: [-2]}
