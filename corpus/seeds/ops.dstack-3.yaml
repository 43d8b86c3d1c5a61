format: 1
target: keras.ops.dstack
call:
  xs:
  - {tensor: [1, 4], fill: negative}
