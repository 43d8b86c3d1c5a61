format: 1
target: keras.ops.nancumprod
call:
  x: {tensor: [1, 2], values: [0.609, 0.856], static: [1, null]}
  axis: null
