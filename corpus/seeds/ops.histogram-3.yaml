format: 1
target: keras.ops.histogram
call:
  x: {tensor: [7], fill: negative}
  bins: {tuple: [6]}
  range: {tuple: [-2.0, 2.0]}
