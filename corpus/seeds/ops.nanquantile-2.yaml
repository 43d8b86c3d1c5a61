format: 1
target: keras.ops.nanquantile
call:
  x: {tensor: [3]}
  q: {tensor: [2], fill: tiny, static: [null]}
