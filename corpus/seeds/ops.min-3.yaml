format: 1
target: keras.ops.min
call:
  x: {tensor: []}
  axis: null
  keepdims: false
