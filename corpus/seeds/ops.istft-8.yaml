format: 1
target: keras.ops.istft
call:
  x:
  - {tensor: [4, 1, 3, 5], fill: ties}
  - {tensor: [4, 1, 3, 5]}
  sequence_length: 5
  sequence_stride: 3
  fft_length: 8
  window: {tensor: [5, 2]}
