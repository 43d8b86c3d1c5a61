format: 1
target: keras.ops.fft2
call:
  x:
  - {tensor: [4, 5, 2, 3, 1], fill: signed}
  - {tensor: [4, 5, 2, 3, 1]}
