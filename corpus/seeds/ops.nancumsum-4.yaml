format: 1
target: keras.ops.nancumsum
call:
  x: {tensor: [4, 2, 1]}
  axis: -3
