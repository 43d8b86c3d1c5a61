format: 1
target: keras.random.dropout
call:
  inputs: {tensor: [4, 3, 5]}
  rate: 0.0
  seed: 9
