format: 1
target: keras.ops.irfft
call:
  x:
  - {tensor: [2, 1, 7, 5, 6], fill: ones}
  - {tensor: [1, 7, 5, 6]}
  fft_length: 2
