format: 1
target: keras.ops.fold
call:
  x: {tensor: [1, 1, 1], values: [1.0]}
  output_size: 1
  kernel_size: 1
  stride: 2
