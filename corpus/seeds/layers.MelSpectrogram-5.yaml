format: 1
target: keras.layers.MelSpectrogram
init:
  fft_length: 2
  sequence_stride: 2
  window: null
  sampling_rate: 1001
  num_mel_bins: 2
  power_to_db: false
  min_power: 0.1
call:
  inputs: {tensor: [18, 2], fill: large, static: [null, null]}
