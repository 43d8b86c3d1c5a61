# On Keras 3.16.0, expect: compiled on tensorflow
# Fails in a graph.
format: 1
target: keras.ops.adaptive_max_pool
call:
  inputs: {tensor: [1, 1, 1], values: [1.0]}
  output_size: 1
