format: 1
target: keras.ops.logspace
call:
  start: {tensor: [3, 1, 2, 3]}
  stop: 0
  num: 1
  base: 0.5
  dtype: float16
