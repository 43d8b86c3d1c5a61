format: 1
target: keras.ops.stft
call:
  x: {tensor: [2, 1, 3]}
  sequence_length: 5
  sequence_stride: 2
  fft_length: 5
  window: {tensor: [5, 2]}
  center: false
