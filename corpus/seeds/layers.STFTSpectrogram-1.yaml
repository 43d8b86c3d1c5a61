format: 1
target: keras.layers.STFTSpectrogram
init:
  mode: angle
  frame_length: 5
  frame_step: 1
  window: [1.0, 1.0, 1.0, 0.75, 0.93]
  scaling: null
  padding: full
call:
  inputs: {tensor: [2, 5, 7], fill: tiny}
