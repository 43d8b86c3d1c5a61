# On Keras 3.16.0, expect: compiled on tensorflow
# Fails in a graph.
format: 1
target: keras.ops.view_as_complex
call:
  x: {tensor: [2], values: [1.0, 1.0]}
