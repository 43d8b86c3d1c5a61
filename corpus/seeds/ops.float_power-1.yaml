format: 1
target: keras.ops.float_power
call:
  x1: {tensor: [4, 2, 6], dtype: bfloat16, static: [null, null, null]}
  x2: {tensor: [4, 2, 5], dtype: int16}
