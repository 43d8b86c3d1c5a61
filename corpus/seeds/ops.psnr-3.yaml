format: 1
target: keras.ops.psnr
call:
  x1: {tensor: [4, 3, 5, 5]}
  x2: {tensor: [4, 3, 7, 5]}
  max_val: 1.0
