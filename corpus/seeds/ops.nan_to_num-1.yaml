format: 1
target: keras.ops.nan_to_num
call:
  x: {tensor: [5, 3, 6, 3], fill: large}
  posinf: 0.5
