format: 1
target: keras.ops.istft
call:
  x:
  - {tensor: [4, 7, 7, 2, 2], fill: large, static: [null, null, null, null, 2]}
  - {tensor: [4, 7, 7, 2, 2], fill: signed, static: [null, null, null, null, 2]}
  sequence_length: 3
  sequence_stride: 1
  fft_length: 3
  length: 1
