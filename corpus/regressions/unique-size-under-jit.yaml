# On Keras 3.16.0, expect: compiled on tensorflow
# Fails under jit, though `size` fixes the shape.
format: 1
target: keras.ops.unique
call:
  x: {tensor: [2], values: [1.0, 2.0]}
  size: 2
