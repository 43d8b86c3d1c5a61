format: 1
target: keras.ops.nanprod
call:
  x: {tensor: [3, 2], fill: ones, static: [null, null]}
  axis: 1
