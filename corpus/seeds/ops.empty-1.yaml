format: 1
target: keras.ops.empty
call:
  shape: 3
