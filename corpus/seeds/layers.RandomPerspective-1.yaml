format: 1
target: keras.layers.RandomPerspective
init:
  factor: 0.0
  interpolation: linear
call:
  data: {tensor: [1, 4, 5, 2], fill: large, static: [1, null, null, 2]}
