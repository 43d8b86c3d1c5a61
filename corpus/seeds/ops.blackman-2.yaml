format: 1
target: keras.ops.blackman
call:
  x: 6
