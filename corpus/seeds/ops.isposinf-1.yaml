format: 1
target: keras.ops.isposinf
call:
  x: {tensor: [5, 4], dtype: int8, fill: tiny}
