format: 1
target: keras.layers.Conv1DTranspose
init:
  filters: 3
  kernel_size: {tuple: [4]}
  strides: 1
  padding: valid
  data_format: channels_first
  dilation_rate: 2
  activation: relu
call:
  inputs: {tensor: [8, 4, 5]}
