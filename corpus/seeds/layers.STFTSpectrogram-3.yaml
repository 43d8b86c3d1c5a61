format: 1
target: keras.layers.STFTSpectrogram
init:
  mode: angle
  frame_length: 5
  frame_step: 1
  window: [1.0, 1.0, 1.0, 0.75, 0.93]
  scaling: null
  padding: same
call:
  inputs: {tensor: [1, 5, 7], fill: tiny}
