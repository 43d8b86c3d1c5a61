format: 1
target: keras.ops.flip
call:
  x: {tensor: [1], fill: tiny, static: [null]}
