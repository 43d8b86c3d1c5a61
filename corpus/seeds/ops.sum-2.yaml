format: 1
target: keras.ops.sum
call:
  x: {tensor: [2, 5, 3, 4], dtype: int16, fill: infinite}
  axis: {tuple: [-2, -1, 1, -4]}
