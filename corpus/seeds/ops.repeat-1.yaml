format: 1
target: keras.ops.repeat
call:
  x: {tensor: [2], fill: nan}
  repeats: [3, 3]
  axis: -1
