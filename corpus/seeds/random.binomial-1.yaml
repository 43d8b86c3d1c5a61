format: 1
target: keras.random.binomial
call:
  shape: {tuple: [1, 4, 3]}
  counts: {tensor: [1, 4, 3], values: [10.0, 0.0, 3.0, 6.0, 35.0, 27.0, 38.0, 30.0, 18.0, 23.0, 14.0,
      36.0]}
  probabilities: [1.0, 0.39, 0.0]
  seed: 1
