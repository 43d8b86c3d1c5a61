format: 1
target: keras.ops.triu
call:
  x: {tensor: [2, 4, 4, 1], fill: nan}
  k: -1
