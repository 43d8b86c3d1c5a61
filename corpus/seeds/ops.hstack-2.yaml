format: 1
target: keras.ops.hstack
call:
  xs:
  - {tensor: [2], fill: ties}
