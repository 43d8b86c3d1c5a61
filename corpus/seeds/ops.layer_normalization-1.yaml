format: 1
target: keras.ops.layer_normalization
call:
  x: {tensor: [4, 2], fill: signed}
  beta: {tensor: [2], fill: large}
