format: 1
target: keras.ops.histogram
call:
  x: {tensor: [1], dtype: bool}
  bins: 3
  range: {tuple: [1]}
