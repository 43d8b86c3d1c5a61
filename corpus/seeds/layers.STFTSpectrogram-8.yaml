format: 1
target: keras.layers.STFTSpectrogram
init:
  mode: psd
  frame_length: 7
  periodic: false
  scaling: density
  padding: same
  expand_dims: true
call:
  inputs: {tensor: [7, 9, 2], fill: large}
