format: 1
target: keras.ops.median
call:
  x: {tensor: [4]}
  keepdims: false
