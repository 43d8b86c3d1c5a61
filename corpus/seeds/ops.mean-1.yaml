format: 1
target: keras.ops.mean
call:
  x: {tensor: [4, 1]}
  axis: 1
  keepdims: true
