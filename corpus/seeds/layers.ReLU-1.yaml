format: 1
target: keras.layers.ReLU
init:
  max_value: 1
  negative_slope: 1.3
  threshold: -1.0
call:
  inputs: {tensor: [3, 2], fill: large}
