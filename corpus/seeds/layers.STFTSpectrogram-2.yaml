format: 1
target: keras.layers.STFTSpectrogram
init:
  mode: real
  frame_length: 5
  frame_step: 0
  fft_length: 10
  scaling: density
  data_format: channels_first
call:
  inputs: {tensor: [4, 9, 6]}
