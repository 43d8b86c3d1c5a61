format: 1
target: keras.ops.geomspace
call:
  start: 1
  stop: {tensor: [], dtype: int32}
  num: 3
  dtype: float16
  axis: 0
