format: 1
target: keras.ops.hard_silu
call:
  x: {tensor: [4, 3], fill: large}
