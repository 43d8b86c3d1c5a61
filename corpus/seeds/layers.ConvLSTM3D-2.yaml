format: 1
target: keras.layers.ConvLSTM3D
init:
  filters: 3
  kernel_size: 2
  strides: 3
  padding: same
  data_format: channels_first
  activation: {function: keras.activations.relu}
  recurrent_dropout: 0.0
  seed: 6
  return_sequences: true
  return_state: false
  stateful: true
  dtype: mixed_float16
call:
  sequences: {tensor: [2, 1, 2, 3, 2, 2]}
  mask: {tensor: [2, 1], dtype: bool, fill: ones}
  training: true
