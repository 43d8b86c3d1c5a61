format: 1
target: keras.ops.squeeze
call:
  x: {tensor: [3, 2], fill: large}
  axis: {tuple: [1]}
