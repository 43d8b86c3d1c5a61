format: 1
target: keras.ops.all
call:
  x: {tensor: [5], dtype: uint8, fill: infinite}
  axis: {tuple: [0, -1]}
