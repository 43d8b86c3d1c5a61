format: 1
target: keras.layers.Softmax
init:
  axis: -1
call:
  inputs: {tensor: [3, 2]}
  mask: {tensor: [3, 2, 2], values: [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]}
