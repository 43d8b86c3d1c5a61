format: 1
target: keras.ops.cumprod
call:
  x: {tensor: [1, 3, 3]}
  axis: -3
  dtype: float16
