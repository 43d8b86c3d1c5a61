format: 1
target: keras.regularizers.OrthogonalRegularizer
init:
  factor: 0.0
  mode: columns
call:
  inputs: {tensor: [3, 1]}
