format: 1
target: keras.ops.fmod
call:
  x1: {tensor: [5, 1], fill: negative}
  x2: -1.5
