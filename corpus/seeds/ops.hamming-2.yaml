format: 1
target: keras.ops.hamming
call:
  x: 4
