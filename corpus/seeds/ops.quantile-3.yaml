format: 1
target: keras.ops.quantile
call:
  x: {tensor: [4, 1, 3], fill: nan}
  q: [0.0, 0.86, 1.0]
  axis: {tuple: [-1, -3, 1]}
  method: lower
  keepdims: false
