format: 1
target: keras.ops.identity
call:
  n: 3
