format: 1
target: keras.ops.linspace
call:
  start: 3
  stop: 0.0
  num: 1
  endpoint: true
  dtype: float32
  axis: -1
