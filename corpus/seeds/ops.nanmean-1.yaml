format: 1
target: keras.ops.nanmean
call:
  x: {tensor: [2], dtype: int32}
  axis: {tuple: [0]}
