format: 1
target: keras.layers.ConvLSTM3D
init:
  filters: 3
  kernel_size: {tuple: [3, 2, 1]}
  use_bias: false
  seed: 2
  return_sequences: true
call:
  sequences: {tensor: [2, 1, 3, 2, 1, 3], fill: halves}
  initial_state:
  - {tensor: [2, 1, 1, 1, 3], fill: large}
  - {tensor: [2, 1, 1, 3, 3], fill: large}
