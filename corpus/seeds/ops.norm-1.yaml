format: 1
target: keras.ops.norm
call:
  x: {tensor: [4, 5, 3], fill: signed}
  ord: 1
  axis: {tuple: [-2, -1]}
