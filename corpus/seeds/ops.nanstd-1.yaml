format: 1
target: keras.ops.nanstd
call:
  x: {tensor: [4, 3], values: [0.609, 0.856, 0.226, 0.531, 0.395, 0.833, 0.469, 0.318, .nan, 0.73, 0.135,
      0.625]}
