format: 1
target: keras.ops.quantile
call:
  x: {tensor: [1], fill: tiny, static: [null]}
  q: [1.0]
  method: lower
  keepdims: true
