format: 1
target: keras.activations.hard_shrink
call:
  x: {tensor: [5, 4], static: [null, null]}
  threshold: 1.9
