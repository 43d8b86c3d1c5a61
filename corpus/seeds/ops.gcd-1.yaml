format: 1
target: keras.ops.gcd
call:
  x1: {tensor: [], dtype: int32}
  x2: {tensor: [], dtype: int32, fill: signed}
