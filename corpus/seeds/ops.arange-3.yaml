format: 1
target: keras.ops.arange
call:
  start: 4.0
  stop: 4.0
  step: 0
