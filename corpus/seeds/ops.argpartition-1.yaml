format: 1
target: keras.ops.argpartition
call:
  x: {tensor: [5, 4], static: [5, null]}
  kth: -1
  axis: null
