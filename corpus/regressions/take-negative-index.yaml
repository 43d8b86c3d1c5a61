# On Keras 3.16.0, expect: wrong-value on torch
# A negative index without an axis picks the wrong element.
format: 1
target: keras.ops.take
call:
  x: {tensor: [1, 2], values: [1.0, 2.0]}
  indices: {tensor: [], dtype: int32, values: [-1]}
