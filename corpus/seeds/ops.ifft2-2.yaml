format: 1
target: keras.ops.ifft2
call:
  x:
  - {tensor: [7, 5, 6, 2]}
  - {tensor: [7, 5, 6, 2]}
