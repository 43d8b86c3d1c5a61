format: 1
target: keras.layers.MelSpectrogram
init:
  fft_length: 3
  sequence_stride: 2
  sampling_rate: 1001
  num_mel_bins: 4
  min_freq: 0.0
  max_freq: 250.0
  mag_exp: 1
  ref_power: 0.27
call:
  inputs: {tensor: [4], static: [null]}
chain:
- {object: keras.layers.LayerNormalization, init: {axis: {tuple: [-1]}, gamma_constraint: non_neg}}
- {object: keras.layers.Masking}
- {object: keras.layers.GroupNormalization, init: {groups: 3, center: true, scale: true}}
