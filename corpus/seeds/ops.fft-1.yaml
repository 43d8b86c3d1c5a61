format: 1
target: keras.ops.fft
call:
  x:
  - {tensor: [2, 4, 7, 6], fill: halves}
  - {tensor: [2, 4, 7, 6], fill: halves}
