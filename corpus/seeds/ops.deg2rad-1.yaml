format: 1
target: keras.ops.deg2rad
call:
  x: {tensor: [4, 3, 5, 2, 1]}
