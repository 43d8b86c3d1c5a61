format: 1
target: keras.ops.tri
call:
  N: 0
  k: 4
