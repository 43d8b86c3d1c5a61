format: 1
target: keras.layers.MelSpectrogram
init:
  fft_length: 9
  sequence_stride: 1
  sequence_length: 10
  window: hamming
  num_mel_bins: 2
  max_freq: 400.0
  dtype: mixed_float16
call:
  inputs: {tensor: [2, 20]}
