format: 1
target: keras.ops.arcsin
call:
  x: {tensor: [1, 5], fill: nan}
