format: 1
target: keras.ops.heaviside
call:
  x1: {tensor: [2], fill: negative}
  x2: {tensor: [2]}
