format: 1
target: keras.ops.arange
call:
  start: {tensor: [], dtype: int32}
  stop: 0.5
  step: 1
  dtype: int8
