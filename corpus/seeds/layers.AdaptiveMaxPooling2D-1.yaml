format: 1
target: keras.layers.AdaptiveMaxPooling2D
init:
  output_size: 2
call:
  inputs: {tensor: [5, 6, 2, 1], fill: some_zeros}
