format: 1
target: keras.ops.nextafter
call:
  x1: {tensor: [4], fill: tiny}
  x2: {tensor: [4], dtype: bool}
