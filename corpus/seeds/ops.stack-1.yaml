format: 1
target: keras.ops.stack
call:
  x:
  - {tensor: [5], static: [null]}
  - {tensor: [5], static: [null]}
  axis: -2
