format: 1
target: keras.ops.istft
call:
  x:
  - {tensor: [2, 5]}
  - {tensor: [2, 5], fill: signed}
  sequence_length: 5
  sequence_stride: 1
  fft_length: 8
  window: hamming
