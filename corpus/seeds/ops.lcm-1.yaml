format: 1
target: keras.ops.lcm
call:
  x1: {tensor: [3, 5], dtype: int32, fill: signed}
  x2: {tensor: [3, 5], dtype: int32}
