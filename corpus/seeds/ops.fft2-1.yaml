format: 1
target: keras.ops.fft2
call:
  x:
  - {tensor: [1, 6]}
  - {tensor: [1, 6, 2], fill: signed}
