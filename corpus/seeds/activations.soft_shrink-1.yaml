format: 1
target: keras.activations.soft_shrink
call:
  x: {tensor: [4], fill: zeros}
