format: 1
target: keras.ops.ifft2
call:
  x:
  - {tensor: [2, 3, 6], fill: zeros, static: [null, 3, 6]}
  - {tensor: [2, 2, 3, 6], fill: zeros}
