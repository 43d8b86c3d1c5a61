format: 1
target: keras.ops.array
call:
  x: [[1, 2], [3]]
