# On Keras 3.16.0, expect: compiled on tensorflow
# Fails in a graph.
format: 1
target: keras.ops.inner
call:
  x1: {tensor: [2, 1], values: [1.0, 1.0]}
  x2: {tensor: [3, 1], values: [1.0, 1.0, 1.0]}
