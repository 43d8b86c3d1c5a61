format: 1
target: keras.ops.dstack
call:
  xs:
  - {tensor: [3, 5, 2, 4], fill: large, static: [3, 5, null, null]}
  - {tensor: [3, 5, 2, 4], fill: zeros, static: [3, 5, null, null]}
