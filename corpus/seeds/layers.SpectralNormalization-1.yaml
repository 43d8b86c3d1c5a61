format: 1
target: keras.layers.SpectralNormalization
settings:
  image_data_format: channels_first
init:
  layer: {object: keras.layers.Conv1D, init: {filters: 4, kernel_size: 2, padding: same}}
  power_iterations: 2
  dtype: float16
  trainable: false
call:
  inputs: {tensor: [3, 4, 6], static: [null, 4, null]}
  training: false
