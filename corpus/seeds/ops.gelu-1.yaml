format: 1
target: keras.ops.gelu
call:
  x: {tensor: [2, 5, 1], fill: tiny}
