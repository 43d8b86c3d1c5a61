format: 1
target: keras.ops.percentile
call:
  x: {tensor: [1, 4, 1]}
  q: {tensor: [3]}
  axis: {tuple: [2, 0, 1]}
  method: nearest
  keepdims: true
