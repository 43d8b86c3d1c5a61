format: 1
target: keras.layers.ReLU
init:
  max_value: 1
  threshold: 0.71
call:
  inputs: {tensor: [4, 5, 2], static: [null, 5, 2]}
chain:
- {object: keras.layers.Permute, init: {dims: {tuple: [2, 1]}}}
- {object: keras.layers.UpSampling1D}
