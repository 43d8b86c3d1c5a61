format: 1
target: keras.ops.quantile
call:
  x: {tensor: [4], fill: signed, static: [null]}
  q: {tensor: [2], static: [null]}
  axis: -1
  method: higher
  keepdims: true
