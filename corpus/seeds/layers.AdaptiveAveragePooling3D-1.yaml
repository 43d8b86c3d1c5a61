format: 1
target: keras.layers.AdaptiveAveragePooling3D
init:
  output_size: 0
call:
  inputs: {tensor: [2, 5, 5, 3, 2]}
