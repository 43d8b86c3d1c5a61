format: 1
target: keras.ops.meshgrid
call:
  x:
  - {tensor: [2], fill: ties, static: [null]}
  - {tensor: [4], static: [null]}
  - {tensor: [1], fill: signed, static: [null]}
  indexing: xy
