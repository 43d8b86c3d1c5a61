format: 1
target: keras.layers.ConvLSTM2D
init:
  filters: 4
  kernel_size: {tuple: [4, 4]}
  strides: {tuple: [3, 3]}
  padding: same
  data_format: channels_first
  use_bias: true
  unit_forget_bias: false
  activity_regularizer: l2
  seed: 5
  return_sequences: false
  return_state: true
  go_backwards: false
  stateful: true
call:
  sequences: {tensor: [3, 4, 5, 5, 1], dtype: float16, fill: signed}
  initial_state:
  - {tensor: [3, 4, 2, 1], dtype: float16}
  - {tensor: [3, 4, 2, 1], dtype: float16}
  mask: {tensor: [3, 4], dtype: bool}
  training: true
