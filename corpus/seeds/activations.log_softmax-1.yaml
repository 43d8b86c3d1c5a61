format: 1
target: keras.activations.log_softmax
call:
  x: {tensor: [3, 2, 1, 3], fill: zeros}
  axis: {tuple: [-2, 0]}
