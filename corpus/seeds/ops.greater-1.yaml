format: 1
target: keras.ops.greater
call:
  x1: {tensor: [4], fill: large}
  x2: {tensor: [4], dtype: int16}
