format: 1
target: keras.ops.moments
call:
  x: {tensor: [5], dtype: float16, fill: zeros}
  axes: {tuple: [0]}
