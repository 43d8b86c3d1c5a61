format: 1
target: keras.ops.tril
call:
  x: {tensor: [5, 2, 2, 4], fill: ties}
  k: 3
