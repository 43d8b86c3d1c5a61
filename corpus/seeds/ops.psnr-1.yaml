format: 1
target: keras.ops.psnr
call:
  x1: {tensor: [5, 1], dtype: bfloat16}
  x2: {tensor: [5, 1], dtype: bfloat16}
  max_val: 1.0
