format: 1
target: keras.ops.svd
call:
  x: {tensor: [4, 2], fill: tiny}
