format: 1
target: keras.ops.geomspace
call:
  start: 8.0
  stop: 0.5
  num: 0
