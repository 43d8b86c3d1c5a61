format: 1
target: keras.ops.nancumsum
call:
  x: {tensor: [2, 4, 4], dtype: bool, fill: ones}
  axis: null
