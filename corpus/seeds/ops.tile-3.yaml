format: 1
target: keras.ops.tile
call:
  x: {tensor: [], fill: signed}
  repeats: 2
