format: 1
target: keras.regularizers.OrthogonalRegularizer
init:
  factor: 0.0
call:
  inputs: {tensor: [2, 5, 2], fill: tiny}
