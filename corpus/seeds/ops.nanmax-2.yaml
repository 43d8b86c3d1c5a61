format: 1
target: keras.ops.nanmax
call:
  x: {tensor: [5]}
  axis: {tuple: [-1]}
