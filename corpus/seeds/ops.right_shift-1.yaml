format: 1
target: keras.ops.right_shift
call:
  x: {tensor: [5], dtype: int64, fill: large}
  y: {tensor: [], dtype: int16}
