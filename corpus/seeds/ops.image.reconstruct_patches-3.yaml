format: 1
target: keras.ops.image.reconstruct_patches
call:
  patches: {tensor: [3, 2, 1, 12]}
  size: {tuple: [2, 3, 1]}
  strides: {tuple: [3, 2, 2]}
  reduction: sum
