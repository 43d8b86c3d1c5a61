format: 1
target: keras.ops.nanpercentile
call:
  x: {tensor: [1, 2, 3, 5], fill: halves, static: [null, null, null, null]}
  q: 99.0
  axis: -3
  method: higher
  keepdims: true
