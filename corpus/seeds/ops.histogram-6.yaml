format: 1
target: keras.ops.histogram
call:
  x: {tensor: [5], fill: signed}
  bins: -1
