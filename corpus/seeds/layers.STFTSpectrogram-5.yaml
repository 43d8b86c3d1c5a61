format: 1
target: keras.layers.STFTSpectrogram
init:
  mode: stft
  frame_length: 7
  scaling: power
  expand_dims: false
call:
  inputs: {tensor: [1, 6, 8], fill: negative}
