format: 1
target: keras.ops.any
call:
  x: {tensor: [3], fill: some_zeros}
  axis: {tuple: [-1]}
  keepdims: false
