format: 1
target: keras.ops.bitwise_not
call:
  x: {tensor: [4, 5, 4], dtype: int8, fill: large}
