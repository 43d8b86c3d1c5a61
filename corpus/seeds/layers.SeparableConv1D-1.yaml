format: 1
target: keras.layers.SeparableConv1D
init:
  filters: 0
  kernel_size: 1
call:
  inputs: {tensor: [4, 9, 7], fill: zeros, static: [null, 9, 7]}
