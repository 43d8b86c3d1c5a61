format: 1
target: keras.ops.image.reconstruct_patches
call:
  patches: {tensor: [3, 2, 2], fill: signed}
  size: 1
  output_size: {tuple: [3, 2]}
  padding: valid
