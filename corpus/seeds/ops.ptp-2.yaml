format: 1
target: keras.ops.ptp
call:
  x: {tensor: [1, 5], fill: ones}
  axis: {tuple: [1, -1]}
  keepdims: true
