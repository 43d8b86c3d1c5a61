format: 1
target: keras.ops.istft
call:
  x:
  - {tensor: [6, 5], fill: halves}
  - {tensor: [6, 5], fill: halves}
  sequence_length: 6
  sequence_stride: 3
  fft_length: 8
  window: {tensor: [6]}
  center: true
