format: 1
target: keras.ops.psnr
call:
  x1: {tensor: [3, 2]}
  x2: {tensor: [2]}
  max_val: 1.0
