format: 1
target: keras.ops.nancumprod
call:
  x: {tensor: [1, 2], values: [0.609, 0.856]}
  axis: 1
  dtype: float16
