format: 1
target: keras.ops.istft
call:
  x:
  - {tensor: [2, 2], static: [null, 2]}
  - {tensor: [2, 2], static: [null, 2]}
  sequence_length: 3
  sequence_stride: 2
  fft_length: 3
  center: false
