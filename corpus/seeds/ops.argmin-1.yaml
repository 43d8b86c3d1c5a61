format: 1
target: keras.ops.argmin
call:
  x: {tensor: [2], fill: ties}
