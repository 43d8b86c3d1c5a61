format: 1
target: keras.ops.empty_like
call:
  x: {tensor: [2, 1, 2, 5]}
  dtype: int8
