format: 1
target: keras.ops.prod
call:
  x: {tensor: [4, 1, 2, 5], dtype: bool, fill: zeros}
  axis: -5
  keepdims: false
