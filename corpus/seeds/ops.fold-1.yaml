format: 1
target: keras.ops.fold
call:
  x: {tensor: [6, 5, 12]}
  output_size: {tuple: [2, 4]}
  kernel_size: 1
  padding: {tuple: [0, 1]}
