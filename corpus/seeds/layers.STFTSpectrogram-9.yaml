format: 1
target: keras.layers.STFTSpectrogram
init:
  mode: phase
  frame_length: 4
  frame_step: 3
  window: [0.35, 0.62, 0.76, 0.79]
  scaling: spectrum
  padding: valid
call:
  inputs: {tensor: [5, 8, 9], dtype: float16, fill: signed}
