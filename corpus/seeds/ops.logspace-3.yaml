format: 1
target: keras.ops.logspace
call:
  start: 3
  stop: {tensor: [], fill: zeros}
  num: 3
  endpoint: true
