format: 1
target: keras.layers.ConvLSTM2D
init:
  filters: 0
  kernel_size: 1
  padding: same
  dilation_rate: {tuple: [1, 3]}
  use_bias: true
  dropout: 0.4
  recurrent_dropout: 0.056
  seed: 6
  return_sequences: true
  dtype: float32
call:
  sequences: {tensor: [4, 5, 2, 4, 2], static: [4, null, 2, 4, 2]}
  training: true
