format: 1
target: keras.ops.histogram
call:
  x: {tensor: [7], fill: negative}
  bins: 6
  range: {tuple: [1, 0]}
