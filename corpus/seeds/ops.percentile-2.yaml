format: 1
target: keras.ops.percentile
call:
  x: {tensor: [3, 4, 6, 2], fill: large}
  q: [26.0, 72.0, 10.0]
  axis: 2
