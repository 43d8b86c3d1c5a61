format: 1
target: keras.ops.eye
call:
  N: 5
  M: 3
  k: -3
