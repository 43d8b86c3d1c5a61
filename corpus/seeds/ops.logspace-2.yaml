format: 1
target: keras.ops.logspace
call:
  start: {tensor: [3, 3, 2], fill: tiny}
  stop: 0
  num: 4
  endpoint: false
  base: 2.5
  dtype: float16
