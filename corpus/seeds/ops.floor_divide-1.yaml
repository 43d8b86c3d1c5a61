format: 1
target: keras.ops.floor_divide
call:
  x1: {tensor: [3]}
  x2: {tensor: [3], fill: ties}
