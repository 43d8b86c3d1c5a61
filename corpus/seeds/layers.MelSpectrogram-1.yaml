format: 1
target: keras.layers.MelSpectrogram
init:
  fft_length: 3
  sequence_stride: 3
  sampling_rate: 1001
  num_mel_bins: 3
  min_power: 0.054
call:
  inputs: {tensor: [2, 4, 4], fill: ones}
