format: 1
target: keras.ops.nanargmax
call:
  x: {tensor: [5, 3, 1], dtype: int8, fill: signed}
