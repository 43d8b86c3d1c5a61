format: 1
target: keras.ops.tensordot
call:
  x1: {tensor: []}
  x2: {tensor: [3]}
  axes: 0
