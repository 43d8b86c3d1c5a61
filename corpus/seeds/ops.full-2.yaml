format: 1
target: keras.ops.full
call:
  shape: 0
  fill_value: 2
  dtype: bfloat16
