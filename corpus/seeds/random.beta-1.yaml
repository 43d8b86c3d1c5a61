format: 1
target: keras.random.beta
call:
  shape: {tuple: [2]}
  alpha: {tensor: [4]}
  beta: [7.5, 8.0]
