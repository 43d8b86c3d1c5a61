format: 1
target: keras.ops.histogram
call:
  x: {tensor: [6], fill: negative}
  bins: 1
  range: {tuple: [0, 1]}
