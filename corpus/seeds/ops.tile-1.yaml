format: 1
target: keras.ops.tile
call:
  x: {tensor: [1, 3, 2], dtype: bool, fill: zeros}
  repeats: [-1, 4]
