format: 1
target: keras.layers.ConvLSTM1D
init:
  filters: 3
  kernel_size: 3
  padding: same
  return_sequences: true
  stateful: false
call:
  sequences: {tensor: [1, 3, 5, 3]}
