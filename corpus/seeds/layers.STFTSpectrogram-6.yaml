format: 1
target: keras.layers.STFTSpectrogram
init:
  mode: imag
  frame_length: 3
  frame_step: 3
  fft_length: 1
  periodic: false
  data_format: channels_last
call:
  inputs: {tensor: [2, 3, 9], fill: tiny}
