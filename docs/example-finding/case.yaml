format: 1
target: keras.ops.tri
call:
  N: 1
  M: 0
