format: 1
target: keras.ops.linspace
call:
  start: 4.0
  stop: {tensor: [], fill: signed}
  num: 2
  dtype: float16
