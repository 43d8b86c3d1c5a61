format: 1
target: keras.ops.meshgrid
call:
  x:
  - {tensor: [2], fill: ties}
  - {tensor: [4]}
  - {tensor: [1], fill: signed}
  indexing: ij
