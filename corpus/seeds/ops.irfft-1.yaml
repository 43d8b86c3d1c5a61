format: 1
target: keras.ops.irfft
call:
  x:
  - {tensor: [1, 1, 7, 5, 2], fill: ones}
  - {tensor: [1, 1, 7, 5, 2], dtype: int32}
  fft_length: 9
