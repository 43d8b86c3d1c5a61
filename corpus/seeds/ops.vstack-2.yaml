format: 1
target: keras.ops.vstack
call:
  xs:
  - {tensor: [5]}
  - {tensor: [1, 5]}
  - {tensor: [2, 5], fill: halves}
