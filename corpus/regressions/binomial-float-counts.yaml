# On Keras 3.16.0, expect: backend-error on numpy
# Refuses a float tensor as `counts`.
format: 1
target: keras.random.binomial
call:
  shape: {tuple: [1]}
  counts: {tensor: [1], values: [3]}
  probabilities: 0.5
  seed: 0
