format: 1
target: keras.regularizers.OrthogonalRegularizer
init:
  factor: 1.9
  mode: rows
call:
  inputs: {tensor: [5, 2], fill: halves}
