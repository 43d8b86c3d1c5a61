format: 1
target: keras.ops.meshgrid
call:
  x:
  - {tensor: [3]}
  - {tensor: [3]}
  - {tensor: [4], fill: signed}
  indexing: yx
