format: 1
target: keras.ops.istft
call:
  x:
  - {tensor: [2, 3, 4], fill: large}
  - {tensor: [2, 3, 4]}
  sequence_length: 4
  sequence_stride: 2
  fft_length: 6
  length: 4
  window: null
