format: 1
target: keras.ops.sinc
call:
  x: {tensor: [3, 2, 5, 4], fill: zeros}
