format: 1
target: keras.layers.STFTSpectrogram
settings:
  image_data_format: channels_first
init:
  mode: imag
  frame_length: 3
  frame_step: 1
  fft_length: 3
  window: [0.54, 0.3, 1.0]
  periodic: true
  padding: valid
  expand_dims: true
  data_format: channels_first
  dtype: float32
call:
  inputs: {tensor: [6, 4, 6], fill: signed, static: [null, 4, null]}
  training: true
then:
- inputs: {tensor: [8, 4, 6], fill: signed}
  training: false
