format: 1
target: keras.ops.stop_gradient
call:
  variable: {tensor: []}
