# On Keras 3.16.0, expect: static-dtype on tensorflow
# Ignores `dtype` for uint8 input.
format: 1
target: keras.ops.prod
call:
  x: {tensor: [], dtype: uint8, values: [1]}
  dtype: int32
