format: 1
target: keras.ops.nanargmin
call:
  x: {tensor: [2, 3, 1]}
  keepdims: false
