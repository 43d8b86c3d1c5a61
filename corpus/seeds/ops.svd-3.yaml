format: 1
target: keras.ops.svd
call:
  x: {tensor: [3]}
