format: 1
target: keras.ops.ones
call:
  shape: 2
  dtype: int8
