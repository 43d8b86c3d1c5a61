format: 1
target: keras.ops.log1p
call:
  x: {tensor: [3, 4], fill: ties}
