format: 1
target: keras.ops.stft
call:
  x: {tensor: [5, 12]}
  sequence_length: 5
  sequence_stride: 4
  fft_length: 7
  window: hamming
