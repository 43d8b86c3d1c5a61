format: 1
target: keras.ops.unique
call:
  x: {tensor: [1], values: [2.0]}
  sorted: false
  return_index: true
