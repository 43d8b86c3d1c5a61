format: 1
target: keras.ops.norm
call:
  x: {tensor: [3]}
  ord: nuc
  axis: 0
