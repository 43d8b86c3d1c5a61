format: 1
target: keras.ops.hanning
call:
  x: 7
