format: 1
target: keras.ops.conv_transpose
call:
  inputs: {tensor: [8, 9, 4]}
  kernel: {tensor: [3, 3, 9], fill: signed}
  padding: same
  data_format: channels_first
  dilation_rate: 2
