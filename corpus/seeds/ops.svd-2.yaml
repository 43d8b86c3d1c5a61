format: 1
target: keras.ops.svd
call:
  x: {tensor: [2, 3, 2, 2]}
  full_matrices: false
  compute_uv: false
