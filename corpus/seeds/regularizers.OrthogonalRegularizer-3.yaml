format: 1
target: keras.regularizers.OrthogonalRegularizer
init:
  mode: both
call:
  inputs: {tensor: [3, 4]}
