format: 1
target: keras.layers.Conv3DTranspose
init:
  filters: -1
  kernel_size: 3
  activity_regularizer: l1
call:
  inputs: {tensor: [5, 2, 5, 3, 1]}
