format: 1
target: keras.activations.softmax
call:
  x: {tensor: [3, 2], fill: zeros}
  axis: null
