format: 1
target: keras.ops.nanmax
call:
  x: {tensor: [2], dtype: int16, fill: signed, static: [null]}
  axis: -1
