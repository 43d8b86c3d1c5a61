format: 1
target: keras.ops.tile
call:
  x: {tensor: [3], dtype: float16, fill: halves, static: [null]}
  repeats: [-1]
