format: 1
target: keras.layers.Conv3DTranspose
init:
  filters: 4
  kernel_size: 3
  strides: 1
  padding: Valid
  data_format: channels_last
  output_padding: 0
  activation: gelu
  bias_regularizer: l1
call:
  inputs: {tensor: [5, 4, 5, 1, 1], static: [null, 4, 5, 1, 1]}
