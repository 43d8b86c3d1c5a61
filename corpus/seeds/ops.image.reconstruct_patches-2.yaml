format: 1
target: keras.ops.image.reconstruct_patches
call:
  patches: {tensor: [1, 3, 6, 2], fill: signed}
  size: 1
  output_size: {tuple: [7, 19]}
  strides: 3
  padding: valid
