# On Keras 3.16.0, expect: wrong-value on torch
# Without a window, a longer `fft_length` gives other values.
format: 1
target: keras.ops.stft
call:
  x: {tensor: [2], values: [1.0, 1.0]}
  sequence_length: 2
  sequence_stride: 1
  fft_length: 3
  window: null
