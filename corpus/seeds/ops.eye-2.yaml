format: 1
target: keras.ops.eye
call:
  N: 2.5
